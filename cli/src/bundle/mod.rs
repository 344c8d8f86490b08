//! `counterfoil bundle`: the folder that lets a reviewer check exports with nothing installed.

mod create;
mod verify;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write the procedure, the schema, this executable, a public key and their manifest into a new folder
    Create(create::Args),
    /// Check a bundle's files against its manifest, and the manifest and key against what you were told
    Verify(verify::Args),
}

pub fn run(command: &Command) -> anyhow::Result<bool> {
    match command {
        Command::Create(args) => create::run(args),
        Command::Verify(args) => verify::run(args),
    }
}
