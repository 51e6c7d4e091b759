//! The commands by job, as `--help` lists them.

use clap::Command;
use clap::builder::StyledStr;

const GROUPS: [(&str, &[&str]); 5] = [
    ("Balance a game", &["balance", "repair", "report", "simulate", "merge"]),
    ("Check an engine or a server", &["conform", "check", "vectors", "engine", "lockstep", "perft"]),
    ("Train and measure agents", &["train", "match", "tournament", "analyse", "solve"]),
    ("Look at a game", &["rules", "moves", "play", "replay"]),
    ("Set up a shell", &["completions", "man"]),
];

/// Puts the commands under their headings. Clap has headings only for flags, so each group is rendered alone.
pub(super) fn grouped(interface: Command) -> Command {
    let mut template = StyledStr::from("{about}\n\n{usage-heading} {usage}\n");
    for (heading, names) in GROUPS {
        let commands = names.iter().filter_map(|name| interface.find_subcommand(name)).cloned();
        let mut group = Command::new("")
            .subcommands(commands.map(|command| command.display_order(None)))
            .subcommand_help_heading(heading);
        group = group.disable_help_flag(true).disable_help_subcommand(true).help_template("{all-args}");
        template.push_str(&format!("\n{}", group.render_help().ansi()));
    }
    let header = interface.get_styles().get_header();
    template.push_str(&format!("\n{header}Options:{header:#}\n{{options}}{{after-help}}"));
    interface.help_template(template)
}
