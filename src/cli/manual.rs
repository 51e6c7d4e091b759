//! `fairboard completions` and `fairboard man`.

use std::io::Write;

use anyhow::Result;

use super::status::Status;
use super::terminal;

/// Prints the script that completes fairboard's commands in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fairboard completions bash > ~/.local/share/bash-completion/completions/fairboard")]
pub(super) struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub(super) fn run(self, mut interface: clap::Command) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut interface, "fairboard", &mut script);
        terminal::print(&String::from_utf8(script)?)?;
        Ok(Status::Done)
    }
}

/// Prints the man page, which covers every command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fairboard man > ~/.local/share/man/man1/fairboard.1")]
pub(super) struct Man {}

impl Man {
    pub(super) fn run(self, interface: clap::Command) -> Result<Status> {
        let mut whole = interface.disable_help_subcommand(true);
        let mut page = Vec::new();
        whole.build();
        let top = clap_mangen::Man::new(whole.clone());
        top.render_title(&mut page)?;
        top.render_name_section(&mut page)?;
        top.render_synopsis_section(&mut page)?;
        top.render_extra_section(&mut page)?;
        for command in whole.get_subcommands() {
            let man = clap_mangen::Man::new(command.clone());
            let mut sections = Vec::new();
            man.render_description_section(&mut sections)?;
            man.render_synopsis_section(&mut sections)?;
            man.render_options_section(&mut sections)?;
            command.get_after_help().map(|_| man.render_extra_section(&mut sections)).transpose()?;
            // Each command is a section of the one page, so its own sections go down a level.
            write!(
                page,
                ".SH \"FAIRBOARD {}\"\n{}",
                command.get_name().to_uppercase(),
                String::from_utf8(sections)?.replace(".SH ", ".SS ")
            )?;
        }
        terminal::print(
            &String::from_utf8(page)?.replace(" EXTRA\n", " EXAMPLES\n.nf\n").replace("\n.SH ", "\n.fi\n.SH "),
        )?;
        Ok(Status::Done)
    }
}
