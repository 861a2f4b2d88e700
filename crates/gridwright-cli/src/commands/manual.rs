//! `completions` and `man`, both generated from the description of the commands.

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;
use clap_mangen::Man;
use gridwright::{Error, Result};

use super::root;
use crate::outcome::Outcome;
use crate::output;

pub(super) fn completions_command() -> Command {
    Command::new("completions")
        .about("Print a shell's completion script")
        .after_help("Example:\n  gridwright completions bash > ~/.local/share/bash-completion/completions/gridwright")
        .arg(Arg::new("shell").value_name("SHELL").required(true).ignore_case(true).value_parser(value_parser!(Shell)))
}

pub(super) fn completions(matches: &ArgMatches) -> Result<Outcome> {
    let shell = *matches.get_one::<Shell>("shell").ok_or_else(|| Error::input("no shell was given"))?;
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut root(), "gridwright", &mut script);
    output::print(String::from_utf8_lossy(&script));
    Ok(Outcome::Yes)
}

pub(super) fn man_command() -> Command {
    Command::new("man")
        .about("Print the man page")
        .after_help("Example:\n  gridwright man > ~/.local/share/man/man1/gridwright.1")
}

pub(super) fn man(_matches: &ArgMatches) -> Result<Outcome> {
    let mut root = root().disable_help_subcommand(true);
    root.build();
    let mut page = Vec::new();
    render(&root, &mut page).map_err(|cause| Error::io("write the man page", &cause))?;
    output::print(String::from_utf8_lossy(&page));
    Ok(Outcome::Yes)
}

/// One page for everything: the overview, then a section for each command.
fn render(root: &Command, page: &mut Vec<u8>) -> std::io::Result<()> {
    let overview = Man::new(root.clone());
    overview.render_title(page)?;
    overview.render_name_section(page)?;
    overview.render_synopsis_section(page)?;
    overview.render_options_section(page)?;
    overview.render_extra_section(page)?;
    let leaves = root.get_subcommands().flat_map(|command| match command.has_subcommands() {
        true => command.get_subcommands().collect(),
        false => vec![command],
    });
    for command in leaves {
        let (man, mut section) = (Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut section)?;
        man.render_description_section(&mut section)?;
        man.render_options_section(&mut section)?;
        man.render_extra_section(&mut section)?;
        let title = command.get_bin_name().unwrap_or(command.get_name()).to_uppercase();
        page.extend(
            format!(".SH \"{title}\"\n{}", String::from_utf8_lossy(&section).replace("\n.SH ", "\n.SS ")).bytes(),
        );
    }
    Ok(())
}
