//! HTML pages: the text that a reader sees, without scripts, styles and the site around it.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer, naive_next_state};

use super::Sink;
use super::batch::Break;
use super::prose::{Prose, break_at, tidied};
use super::source::{Source, count_lines, lines};
use crate::words::elements::raised;
use crate::{Result, ensure};

const MAX_PAGE: usize = 1 << 28;
/// Elements that hold no part of the page's text.
const LEFT_OUT: [&str; 15] = [
    "script", "style", "noscript", "template", "title", "nav", "svg", "math", "iframe", "noembed",
    "noframes", "select", "textarea", "rt", "rp",
];
/// Elements that are left out if `hidden`. Each must have an end tag, so its extent is certain.
const HIDEABLE: [&str; 11] =
    ["div", "span", "section", "article", "main", "aside", "form", "table", "ul", "ol", "a"];
/// How many open elements an end tag is compared with, which keeps the time linear.
const REACH: usize = 64;
/// How many texts and breaks are held back in case the main text is yet to come.
const MOST_WAITING: usize = 1 << 16;
/// Marks that would keep less than one letter in this many are misplaced, or lack an end tag.
const OWN_SHARE: usize = 5;
/// The names of `<meta>` elements, and the fields that they give.
const META: [(&str, &str); 6] = [
    ("author", "author"),
    ("dc.creator", "author"),
    ("date", "date"),
    ("dc.date", "date"),
    ("dcterms.date", "date"),
    ("article:published_time", "date"),
];

pub fn read(mut source: Source, sink: &mut Sink) -> Result<()> {
    let (job, mut page) = (source.job, String::new());
    while let Some(text) = source.stretch(true)? {
        page.push_str(text);
        ensure!(page.len() <= MAX_PAGE, Limit, "{} is over 256MB, the limit for HTML", source.name);
    }
    sink.record(1, true)?;
    let mut tokens = Tokenizer::new_with_emitter(&*page, DefaultEmitter::<usize>::new_with_span());
    let (mut reader, mut counted) = (Reader { line: 1, ..Reader::default() }, 0);
    while let Some(Ok(token)) = tokens.next() {
        job.check()?;
        match token {
            Token::StartTag(tag) => {
                let start = tag.span.start.clamp(counted, page.len());
                reader.line += count_lines(&page.as_bytes()[counted..start]);
                counted = start;
                // XHTML's `<script/>` must not swallow the rest of the page.
                if let Some(state) = naive_next_state(&tag.name).filter(|_| !tag.self_closing) {
                    tokens.set_state(state);
                }
                reader.open(&tag, sink)?;
            }
            Token::EndTag(tag) => reader.close(&String::from_utf8_lossy(&tag.name), sink)?,
            Token::String(text) => reader.text(&String::from_utf8_lossy(&text)),
            _ => {}
        }
        if reader.left_out.is_empty() && reader.waiting.len() > MOST_WAITING {
            reader.hand_on(sink)?;
        }
    }
    // A script that is cut short runs to the end, but other elements just lack their end tags.
    let is_raw = |name: &str| naive_next_state(name.as_bytes()).is_some();
    if let Some(&(_, start)) = reader.left_out.last().filter(|(name, _)| is_raw(name)) {
        reader.waiting.truncate(start);
    }
    reader.waiting.push(Part::End(Break::Paragraph, reader.line));
    reader.hand_on(sink)
}

/// Where on a page some text is, from the site's part of it to the page's own.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Zone {
    /// A header, footer or sidebar.
    #[default]
    Margin,
    Unmarked,
    Article,
    Main,
}

/// The open elements that decide the zone.
#[derive(Default)]
struct Landmarks {
    margins: usize,
    articles: usize,
    /// The name of the main element, and how many of that name are open from it on.
    main: (String, usize),
}

impl Landmarks {
    fn open(&mut self, name: &str, role: Option<&str>) {
        if self.main.1 == 0 && (name == "main" || role == Some("main")) {
            self.main = (name.into(), 1);
        } else if let Some(count) = self.count_of(name) {
            *count += 1;
        }
    }

    fn close(&mut self, name: &str) {
        if let Some(count) = self.count_of(name) {
            *count = count.saturating_sub(1);
        }
    }

    fn count_of(&mut self, name: &str) -> Option<&mut usize> {
        match name {
            _ if self.main.1 > 0 && name == self.main.0 => Some(&mut self.main.1),
            "article" => Some(&mut self.articles),
            "header" | "footer" | "aside" => Some(&mut self.margins),
            _ => None,
        }
    }

    fn zone(&self) -> Zone {
        match (self.main.1, self.articles, self.margins) {
            (1.., ..) => Zone::Main,
            (_, 1.., _) => Zone::Article,
            (.., 1..) => Zone::Margin,
            _ => Zone::Unmarked,
        }
    }
}

enum Part {
    Text(String, Zone),
    /// And the line of the file on which what follows begins.
    End(Break, u64),
}

#[derive(Default)]
struct Reader {
    prose: Prose,
    line: u64,
    landmarks: Landmarks,
    /// The outermost zone that is read. Only a page that marks its own text loses any other.
    outermost: Zone,
    /// Text is dropped only once its element's end or the main text is found: either may be missing.
    waiting: Vec<Part>,
    /// The open elements that are to be left out, and where each begins in `waiting`.
    left_out: Vec<(&'static str, usize)>,
    preformatted: bool,
    /// Whether no text has come since a `<sup>` opened.
    raising: bool,
}

/// What is hidden "until-found" is only folded away, and a reader can open it.
fn hides(tag: &StartTag<usize>) -> bool {
    let hidden = tag.attributes.get(b"hidden".as_slice());
    hidden.is_some_and(|value| !value.eq_ignore_ascii_case(b"until-found"))
}

impl Reader {
    fn open(&mut self, tag: &StartTag<usize>, sink: &mut Sink) -> Result<()> {
        let name = &*String::from_utf8_lossy(&tag.name);
        self.end_annotation(name);
        self.raising |= name == "sup";
        self.waiting.extend(break_at(name).map(|level| Part::End(level, self.line)));
        self.preformatted |= name == "pre";
        // One that is inside a hidden one of its name must not be taken for that one's end.
        let is_hidden = hides(tag) || self.depth_of(name).is_some();
        let mut left_out = LEFT_OUT.iter().chain(HIDEABLE.iter().filter(|_| is_hidden));
        if let Some(&name) = left_out.find(|&&known| known == name && !tag.self_closing) {
            self.left_out.push((name, self.waiting.len()));
        }
        let value = |key: &str| Some(String::from_utf8_lossy(tag.attributes.get(key.as_bytes())?));
        if !tag.self_closing {
            self.landmarks.open(name, value("role").as_deref());
        }
        if name == "meta"
            && let Some(key) = value("name").or_else(|| value("property"))
            && let Some((_, field)) =
                META.iter().find(|(known, _)| known.eq_ignore_ascii_case(&key))
        {
            sink.field(field, &tidied(&value("content").unwrap_or_default()))?;
        }
        Ok(())
    }

    fn close(&mut self, name: &str, sink: &mut Sink) -> Result<()> {
        self.preformatted &= name != "pre";
        self.raising &= name != "sup";
        self.landmarks.close(name);
        self.end_annotation(name);
        if let Some(depth) = self.depth_of(name) {
            let start = self.left_out[depth].1;
            if let ("title", 0, [Part::Text(title, _)]) = (name, depth, &self.waiting[start..]) {
                sink.field("title", &tidied(title))?;
            }
            self.left_out.truncate(depth);
            self.waiting.truncate(start);
        }
        self.waiting.extend(break_at(name).map(|level| Part::End(level, self.line)));
        Ok(())
    }

    /// The place of the innermost element of this name among those that are left out.
    fn depth_of(&self, name: &str) -> Option<usize> {
        (0..self.left_out.len()).rev().take(REACH).find(|&depth| self.left_out[depth].0 == name)
    }

    /// The end tag of a ruby annotation is optional: it ends at the next tag of a ruby or a block.
    fn end_annotation(&mut self, name: &str) {
        if let Some(&("rt" | "rp", start)) = self.left_out.last()
            && (matches!(name, "ruby" | "rb" | "rt" | "rp" | "rtc")
                || name != "br" && break_at(name).is_some())
        {
            self.left_out.pop();
            self.waiting.truncate(start);
        }
    }

    fn text(&mut self, text: &str) {
        let text = if std::mem::take(&mut self.raising) { raised(text) } else { text.into() };
        let (text, zone) = (text.replace('\0', ""), self.landmarks.zone());
        if !self.preformatted {
            return self.waiting.push(Part::Text(text, zone));
        }
        for (line, number) in lines(&(text + "\n")).zip(0..) {
            self.waiting.extend((number > 0).then_some(Part::End(Break::Line, self.line + number)));
            self.waiting.push(Part::Text(line.into(), zone));
        }
    }

    fn hand_on(&mut self, sink: &mut Sink) -> Result<()> {
        let letters_from = |outermost: Zone| -> usize {
            let letters = |part: &Part| match part {
                Part::Text(text, zone) if *zone >= outermost => {
                    text.chars().filter(|c| c.is_alphanumeric()).count()
                }
                _ => 0,
            };
            self.waiting.iter().map(letters).sum()
        };
        for (marked, kept) in [(Zone::Article, Zone::Unmarked), (Zone::Main, Zone::Main)] {
            if letters_from(marked) > 0
                && OWN_SHARE * letters_from(kept) >= letters_from(Zone::Margin)
            {
                self.outermost = self.outermost.max(kept);
            }
        }
        for part in self.waiting.drain(..) {
            match part {
                Part::Text(text, zone) if zone >= self.outermost => self.prose.push(&text),
                Part::Text(..) => {}
                Part::End(level, line) => self.prose.end(level, line, sink)?,
            }
        }
        Ok(())
    }
}
