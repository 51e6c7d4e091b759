//! A report as structure, from which both its Markdown and its HTML are written.
//!
//! Every piece of text is escaped on the way out, so a name from a study file can never become markup.

use askama::Template;

use super::canvas::Plot;
use super::line::{Line, Span};
use crate::language::{Language, say};
use crate::text::fit_for_markup;

/// A comment in each document, by which it is known not to be someone else's file.
pub(crate) const MARK: &str = "<!-- A balance report by fairboard -->";

#[derive(Template)]
#[template(path = "document.html")]
pub(crate) struct Document {
    pub(crate) language: Language,
    pub(crate) title: String,
    pub(crate) front: Front,
    pub(crate) sections: Vec<Section>,
    pub(crate) layout: Layout,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Some paragraphs, and then the folded sections.
    Plain,
    /// The same, but that the few words of the front have a screen to themselves.
    Headline,
    /// One printed page, with nothing folded and no list of contents.
    Brief,
}

/// The first screen.
pub(crate) struct Front {
    pub(crate) question: String,
    pub(crate) answer: Line,
    pub(crate) advice: Note,
    pub(crate) picture: (Plot, String),
    pub(crate) notes: Vec<Note>,
}

/// A few paragraphs under a heading.
pub(crate) struct Note {
    pub(crate) heading: String,
    pub(crate) lines: Vec<Line>,
}

pub(crate) struct Section {
    /// Its anchor, which is the same in every language.
    pub(crate) id: &'static str,
    pub(crate) title: String,
    pub(crate) blocks: Vec<Block>,
}

pub(crate) enum Block {
    Subheading(String),
    Paragraph(Line),
    List(Vec<Line>),
    Table(TextTable),
    /// A table that is folded away under a label. Markdown leaves it out.
    Folded(String, TextTable),
    /// A plot and its caption.
    Figure(Plot, String),
    Command(String),
}

pub(crate) struct TextTable {
    pub(crate) header: Vec<String>,
    pub(crate) rows: Vec<Vec<Line>>,
}

/// Text that Markdown shows as it is, in a table too, and does not turn into a link.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if "\\`*_[]<>|&#~$@".contains(c) {
            escaped.push('\\');
        }
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped.replace("://", "\\://").replace("www.", "www\\.")
}

impl Line {
    fn markdown(&self) -> String {
        let span = |span: &Span| match span {
            Span::Text(text) => escape(text),
            Span::Strong(text) | Span::Badge(_, text) => format!("**{}**", escape(text)),
            Span::Aside(text) => format!(" ({})", escape(text)),
            Span::Link(label, path) => format!("[{}]({path})", escape(label)),
        };
        self.0.iter().map(span).collect()
    }
}

impl Note {
    fn markdown(&self) -> String {
        let paragraphs: String = self.lines.iter().map(|line| format!("\n{}\n", line.markdown())).collect();
        format!("\n### {}\n{paragraphs}", self.heading)
    }
}

fn figure(plot: &Plot, caption: &str) -> String {
    format!("\n![{}]({})\n\n{}\n", escape(&plot.title), plot.path(), escape(caption))
}

impl Block {
    fn markdown(&self) -> String {
        let row = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        match self {
            Block::Subheading(text) => format!("\n### {}\n", escape(text)),
            Block::Paragraph(line) => format!("\n{}\n", line.markdown()),
            Block::List(lines) => {
                format!("\n{}", lines.iter().map(|line| format!("- {}\n", line.markdown())).collect::<String>())
            }
            Block::Table(TextTable { header, rows }) => {
                let body: String = rows.iter().map(|cells| row(cells.iter().map(Line::markdown).collect())).collect();
                let head = row(header.iter().map(|cell| escape(cell)).collect());
                format!("\n{head}|{}\n{body}", "---|".repeat(header.len()))
            }
            Block::Folded(..) => String::new(),
            Block::Figure(plot, caption) => figure(plot, caption),
            // An indented block has no fence for its content to close.
            Block::Command(command) => format!("\n    {}\n", command.replace(char::is_control, " ")),
        }
    }
}

impl Document {
    pub(crate) fn html(&self) -> String {
        fit_for_markup(&self.render().expect("writing to memory cannot fail"))
    }

    fn contents(&self) -> String {
        say!(self.language, "report-contents")
    }

    pub(crate) fn plots(&self) -> impl Iterator<Item = &Plot> {
        let blocks = self.sections.iter().flat_map(|section| &section.blocks);
        let plots = blocks.filter_map(|block| if let Block::Figure(plot, _) = block { Some(plot) } else { None });
        plots.chain([&self.front.picture.0])
    }

    pub(crate) fn markdown(&self) -> String {
        let Front { question, answer, advice, picture: (plot, caption), notes } = &self.front;
        let mut text = format!("# {}\n\n## {}\n\n{}\n", escape(&self.title), escape(question), answer.markdown());
        text.extend([advice.markdown(), figure(plot, caption)].into_iter().chain(notes.iter().map(Note::markdown)));
        text += &format!("\n## {}\n\n", self.contents());
        for Section { id, title, .. } in &self.sections {
            // The anchor that GitHub and its like give to a heading.
            let anchor = title.to_lowercase().replace(|c: char| !c.is_alphanumeric() && c != ' ', "").replace(' ', "-");
            text = text.replace(&format!("](#{id})"), &format!("](#{anchor})"));
            text += &format!("- [{title}](#{anchor})\n");
        }
        for Section { title, blocks, .. } in &self.sections {
            text += &format!("\n## {title}\n");
            text.extend(blocks.iter().map(Block::markdown));
        }
        format!("{text}\n{MARK}\n")
    }
}
