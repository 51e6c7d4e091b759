//! A report as structure, from which both its Markdown and its HTML are written.
//!
//! Every piece of text is escaped on the way out, so a name from a study file can never become markup.

use askama::Template;

use super::plot::Plot;
use crate::text::fit_for_markup;

#[derive(Template)]
#[template(path = "document.html")]
pub(crate) struct Document {
    pub(crate) title: String,
    pub(crate) subtitle: String,
    pub(crate) blocks: Vec<Block>,
}

pub(crate) enum Block {
    Heading(String),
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

#[derive(Clone, Default)]
pub(crate) struct Line(pub(crate) Vec<Span>);

#[derive(Clone)]
pub(crate) enum Span {
    Text(String),
    Strong(String),
    /// An interval, or another aside to a figure.
    Aside(String),
    /// A word shown as a badge, and styled by that word.
    Badge(String),
    /// A label and a relative path of our own making.
    Link(String, String),
}

pub(crate) struct TextTable {
    pub(crate) header: Vec<String>,
    pub(crate) rows: Vec<Vec<Line>>,
}

impl Line {
    pub(crate) fn with(mut self, span: Span) -> Line {
        self.0.push(span);
        self
    }

    pub(crate) fn text(self, text: impl Into<String>) -> Line {
        self.with(Span::Text(text.into()))
    }

    pub(crate) fn strong(self, text: impl Into<String>) -> Line {
        self.with(Span::Strong(text.into()))
    }

    /// The line without any markup, for a terminal.
    pub(crate) fn plain(&self) -> String {
        let span = |span: &Span| match span {
            Span::Aside(text) => format!(" ({text})"),
            Span::Text(text) | Span::Strong(text) | Span::Badge(text) | Span::Link(text, _) => text.clone(),
        };
        self.0.iter().map(span).collect()
    }

    fn markdown(&self) -> String {
        let span = |span: &Span| match span {
            Span::Text(text) => escape(text),
            Span::Strong(text) | Span::Badge(text) => format!("**{}**", escape(text)),
            Span::Aside(text) => format!(" ({})", escape(text)),
            Span::Link(label, path) => format!("[{}]({path})", escape(label)),
        };
        self.0.iter().map(span).collect()
    }
}

impl<T: Into<String>> From<T> for Line {
    fn from(text: T) -> Line {
        Line::default().text(text)
    }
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

impl Document {
    pub(crate) fn html(&self) -> String {
        fit_for_markup(&self.render().expect("writing to memory cannot fail"))
    }

    pub(crate) fn plots(&self) -> impl Iterator<Item = &Plot> {
        self.blocks.iter().filter_map(|block| if let Block::Figure(plot, _) = block { Some(plot) } else { None })
    }

    pub(crate) fn markdown(&self) -> String {
        let row = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let block = |block: &Block| match block {
            Block::Heading(text) => format!("\n## {}\n", escape(text)),
            Block::Subheading(text) => format!("\n### {}\n", escape(text)),
            Block::Paragraph(line) => format!("\n{}\n", line.markdown()),
            Block::List(lines) => {
                format!("\n{}", lines.iter().map(|line| format!("- {}\n", line.markdown())).collect::<String>())
            }
            Block::Table(TextTable { header, rows }) => {
                let body: String = rows.iter().map(|cells| row(cells.iter().map(Line::markdown).collect())).collect();
                format!(
                    "\n{}|{}\n{body}",
                    row(header.iter().map(|cell| escape(cell)).collect()),
                    "---|".repeat(header.len())
                )
            }
            Block::Folded(..) => String::new(),
            Block::Figure(plot, caption) => {
                format!("\n![{}]({})\n\n{}\n", escape(&plot.title), plot.path(), escape(caption))
            }
            // An indented block has no fence for its content to close.
            Block::Command(command) => format!("\n    {}\n", command.replace(char::is_control, " ")),
        };
        format!(
            "# {}\n\n{}\n{}",
            escape(&self.title),
            escape(&self.subtitle),
            self.blocks.iter().map(block).collect::<String>()
        )
    }
}
