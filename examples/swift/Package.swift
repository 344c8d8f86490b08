// swift-tools-version:6.0
import PackageDescription

let package = Package(
    name: "check-refund",
    platforms: [.macOS(.v11)],
    dependencies: [.package(path: "../../bindings-swift")],
    targets: [
        .executableTarget(
            name: "check-refund", dependencies: [.product(name: "Counterfoil", package: "bindings-swift")])
    ]
)
