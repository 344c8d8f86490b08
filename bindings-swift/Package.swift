// swift-tools-version:6.0
import PackageDescription

// This is the package for the machine that builds it: run scripts/build first. scripts/xcframework makes one for apps.
let package = Package(
    name: "Counterfoil",
    platforms: [.macOS(.v11)],
    products: [.library(name: "Counterfoil", targets: ["Counterfoil"])],
    targets: [
        .systemLibrary(name: "CounterfoilFFI", path: "build/include"),
        .target(
            name: "Counterfoil",
            dependencies: ["CounterfoilFFI"],
            linkerSettings: [
                .unsafeFlags(["-L\(Context.packageDirectory)/build/static"]),
                .linkedLibrary("counterfoil_mobile"),
            ]
        ),
        .testTarget(name: "CounterfoilTests", dependencies: ["Counterfoil"]),
    ]
)
