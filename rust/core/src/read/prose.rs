//! Text from markup, in which elements end lines and paragraphs, and white space ends nothing.

use super::Sink;
use super::batch::Break;
use super::source::lines;

/// Gathers a line, and hands it to the sink when it ends.
pub struct Prose {
    pub text: String,
    /// The largest break since the last line that had text, and where in the file the last was.
    level: Break,
    line: u64,
}

impl Default for Prose {
    fn default() -> Self {
        Self { text: String::new(), level: Break::Paragraph, line: 1 }
    }
}

impl Prose {
    pub fn push(&mut self, text: &str) {
        for (index, line) in lines(text).enumerate() {
            if index > 0 {
                self.space();
            }
            let is_indented = index > 0 || self.text.is_empty();
            self.text.push_str(if is_indented { line.trim_ascii_start() } else { line });
        }
        if text.ends_with(['\n', '\r']) {
            self.space();
        }
    }

    pub fn space(&mut self) {
        if !self.text.is_empty() {
            self.text.push(' ');
        }
    }

    /// Ends a line or a paragraph. The next begins on this line of the file.
    pub fn end(&mut self, level: Break, line: u64, sink: &mut Sink) -> crate::Result<()> {
        if !self.text.is_empty() {
            match std::mem::replace(&mut self.level, Break::Line) {
                Break::Line => sink.line(self.line)?,
                _ => sink.paragraph(self.line)?,
            }
            sink.append(&self.text)?;
            self.text.clear();
        }
        if level > self.level {
            self.level = level;
        }
        self.line = line;
        Ok(())
    }
}

/// Adds a space to `text` if `next`, from across an element's edge, would run into its last word.
pub fn separate(text: &mut String, next: &str) {
    if next.starts_with(char::is_alphanumeric)
        && text.ends_with(|c: char| c.is_alphanumeric() || ".,:;!?".contains(c))
    {
        text.push(' ');
    }
}

/// Text on one line, with single spaces, as a metadata field has it.
pub fn tidied(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// How much an HTML element ends at each of its tags. Other XML mostly borrows these names.
pub fn break_at(element: &str) -> Option<Break> {
    Some(match element {
        "br" | "li" | "dt" | "dd" | "td" | "th" | "tr" | "option" | "button" => Break::Line,
        "p" | "div" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "ul" | "ol" | "dl" | "table"
        | "caption" | "blockquote" | "pre" | "hr" | "article" | "section" | "header" | "footer"
        | "main" | "aside" | "nav" | "figure" | "figcaption" | "address" | "form" | "fieldset"
        | "legend" | "details" | "summary" | "dialog" | "menu" | "center" | "body" => {
            Break::Paragraph
        }
        _ => return None,
    })
}
