//! TEI: the running text of each `<body>`, as its editor would have it read.

use super::tei_header::Header;
use super::{Tag, Visitor, walk};
use crate::read::Sink;
use crate::read::batch::Break;
use crate::read::prose::{Prose, separate};
use crate::read::source::Source;
use crate::read::wrapping::{Compounds, HYPHENS, is_suspended, stump};
use crate::words::elements::raised;
use crate::{Result, ensure};

pub fn read(mut source: Source, sink: &mut Sink) -> Result<()> {
    let (open, prose, header, gap, choices, is_tei, after_word) = Default::default();
    // A compound may be divided before it is first seen whole.
    let mut compounds = Compounds::default();
    compounds.learn(source.peek()?);
    let mut tei = Tei { sink, open, prose, header, gap, compounds, choices, is_tei, after_word };
    walk(&mut source, &mut tei)?;
    ensure!(tei.is_tei, Input, "{} has no <TEI> element: set format= to \"xml\"", source.name);
    Ok(())
}

/// What an open element is to the reader.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Around the body: its text is not read.
    Frame,
    Header,
    Block(Break),
    Inline,
    Raised,
    /// Runs on in the line, but holds no part of a word outside it.
    Apart,
    /// Apart from another such element, even with no space between them.
    Word,
    /// Holds parts of a word, with white space between them only for layout.
    Parts,
    /// Holds alternatives. The text from `start` is the one so far, of this rank. It comes
    /// after this gap.
    Choice {
        start: usize,
        rank: u8,
        gap: Gap,
    },
}

/// The end of a printed line or page, which may be in the middle of a word.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Seam {
    Page,
    Line,
    /// A hyphen before it is the author's.
    BetweenWords,
    WithinWord,
}

/// What has come since the last text.
#[derive(Clone, Copy, Default, PartialEq)]
struct Gap {
    seam: Option<Seam>,
    /// The edge of an element that parts words.
    has_edge: bool,
}

struct Tei<'s, 'a> {
    sink: &'s mut Sink<'a>,
    open: Vec<Role>,
    prose: Prose,
    header: Header,
    gap: Gap,
    compounds: Compounds,
    /// How many choices are open. Their text must stay at hand, so it is not cut into lines.
    choices: usize,
    is_tei: bool,
    after_word: bool,
}

/// The role of an element in the body. Those without one are no part of the text.
fn role_of(name: &str) -> Option<Role> {
    Some(match name {
        "p" | "ab" | "head" | "div" | "lg" | "sp" | "body" | "list" | "table" | "opener"
        | "closer" | "trailer" | "epigraph" | "argument" | "div1" | "div2" | "div3" | "u" => {
            Role::Block(Break::Paragraph)
        }
        "l" | "item" | "cell" | "label" | "stage" | "salute" | "signed" | "dateline" | "byline"
        | "addrLine" => Role::Block(Break::Line),
        "w" | "s" | "forename" | "surname" | "roleName" | "nameLink" => Role::Word,
        "quote" | "q" | "said" | "cit" | "bibl" | "author" | "biblScope" | "ref" | "figure" => {
            Role::Apart
        }
        "subst" => Role::Parts,
        "choice" | "app" | "rdgGrp" => Role::Choice { start: 0, rank: 0, gap: Gap::default() },
        "note" | "noteGrp" | "fw" | "del" | "surplus" | "speaker" | "figDesc" | "desc" | "gap"
        | "formula" | "index" | "metamark" | "wit" | "witDetail" | "front" | "back"
        | "castList" | "binaryObject" | "fs" | "interp" | "interpGrp" | "spanGrp" | "listBibl" => {
            return None;
        }
        _ => Role::Inline,
    })
}

/// Whether a `<hi>` is set above the line.
fn is_raised(tag: &Tag) -> bool {
    tag.attributes().any(|(name, value)| name.starts_with("rend") && value.contains("sup"))
}

/// Which of a choice's alternatives is read: the first of the highest rank.
fn rank_of(name: &str) -> u8 {
    match name {
        "corr" | "reg" | "expan" | "ex" | "lem" => 3,
        "sic" | "orig" | "abbr" | "am" => 1,
        _ => 2,
    }
}

impl Tei<'_, '_> {
    fn open_outside_body(&mut self, tag: &Tag, line: u64) -> Result<Option<Role>> {
        Ok(Some(match tag.name {
            "TEI" | "TEI.2" => {
                self.is_tei = true;
                self.sink.record(line, true)?;
                tag.get("id").map_or(Ok(()), |id| self.sink.field("id", &id))?;
                self.header = Header::of_a_text();
                Role::Frame
            }
            "teiCorpus" | "teiCorpus.2" => {
                (self.is_tei, self.header) = (true, Header::default());
                Role::Frame
            }
            "teiHeader" => return Ok(self.header.open(tag).then_some(Role::Header)),
            "body" if self.sink.records() > 0 && self.is_tei => Role::Block(Break::Paragraph),
            "front" | "back" | "facsimile" | "standOff" | "sourceDoc" => return Ok(None),
            _ => Role::Frame,
        }))
    }

    fn open_in_body(&mut self, tag: &Tag) -> Option<Role> {
        let seam = match tag.name {
            "lb" | "cb" => Some(Seam::Line),
            "pb" => Some(Seam::Page),
            _ => None,
        };
        if let Some(seam) = seam {
            let seam = Some(match tag.get("break").as_deref() {
                Some("no") => Seam::WithinWord,
                Some("yes") => Seam::BetweenWords,
                _ => seam,
            });
            self.gap.seam = if seam > self.gap.seam { seam } else { self.gap.seam };
            return None;
        }
        let role = role_of(tag.name);
        // Of what is left out, deletions and running heads may be within a word, but not these.
        self.gap.has_edge |= role == Some(Role::Apart)
            || role.is_none() && matches!(tag.name, "note" | "noteGrp" | "speaker" | "formula");
        let role = if tag.name == "hi" && is_raised(tag) { Role::Raised } else { role? };
        if let Some(Role::Choice { start, rank, .. }) = self.open.last_mut() {
            *rank = Some(rank_of(tag.name)).filter(|new| new > rank)?;
            self.prose.text.truncate(*start);
            self.gap = Gap::default();
        }
        if tag.name == "space" || role == Role::Word && self.after_word {
            self.prose.space();
        }
        if let Role::Choice { .. } = role {
            let gap = std::mem::take(&mut self.gap);
            self.choices += 1;
            return Some(Role::Choice { start: self.prose.text.len(), rank: 0, gap });
        }
        Some(role)
    }

    fn end_block(&mut self, role: Role, line: u64) -> Result<()> {
        match role {
            Role::Block(_) if self.choices > 0 => self.prose.space(),
            Role::Block(level) => {
                self.gap = Gap::default();
                self.prose.end(level, line, self.sink)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Adds text, which is not all white space, after the gap.
    fn add(&mut self, text: &str) {
        let (Gap { seam, has_edge }, next) =
            (std::mem::take(&mut self.gap), text.trim_ascii_start());
        if seam.is_some_and(|seam| self.close_seam(seam, next)) {
            return self.prose.push(next);
        }
        if has_edge {
            separate(&mut self.prose.text, text);
        }
        self.prose.push(text);
    }

    /// Only now is it known what text comes after the gap before a choice.
    fn close_choice(&mut self, start: usize, before: Gap) {
        self.choices -= 1;
        let after = std::mem::replace(&mut self.gap, before);
        if !self.prose.text[start..].trim_ascii().is_empty() {
            let chosen = self.prose.text.split_off(start);
            self.add(&chosen);
            self.gap = after;
        }
    }

    /// Joins a word that the printer divided, given the text after the seam. Says if it did.
    fn close_seam(&mut self, seam: Seam, next: &str) -> bool {
        let floor = self.open.iter().rev().find_map(|role| match role {
            Role::Choice { start, .. } => Some(*start),
            _ => None,
        });
        let before = self.prose.text.trim_ascii_end();
        let hyphenated =
            before.strip_suffix(HYPHENS).filter(|word| word.ends_with(char::is_alphabetic));
        let joined =
            seam == Seam::WithinWord || hyphenated.is_some_and(|word| !is_suspended(word, next));
        if joined {
            let is_compound = |stump: &str| {
                before.ends_with(['-', '\u{2010}', '⸗'])
                    && (seam == Seam::BetweenWords || self.compounds.has(stump, next))
            };
            let length =
                stump(before, next).filter(|stump| !is_compound(stump)).unwrap_or(before).len();
            self.prose.text.truncate(length.max(floor.unwrap_or(0)));
        } else if seam != Seam::Page || hyphenated.is_some() {
            self.prose.space();
        }
        joined
    }
}

impl Visitor for Tei<'_, '_> {
    fn open(&mut self, tag: &Tag, line: u64) -> Result<bool> {
        let role = match self.open.last() {
            None | Some(Role::Frame) => self.open_outside_body(tag, line)?,
            Some(Role::Header) => self.header.open(tag).then_some(Role::Header),
            _ => self.open_in_body(tag),
        };
        let Some(role) = role else { return Ok(false) };
        self.open.push(role);
        self.end_block(role, line).map(|()| true)
    }

    fn close(&mut self, line: u64) -> Result<()> {
        let role = self.open.pop().expect("only open elements are closed");
        match role {
            Role::Header => return self.header.close(self.sink),
            Role::Choice { start, gap, .. } => self.close_choice(start, gap),
            Role::Apart => self.gap.has_edge = true,
            Role::Word => self.after_word = true,
            _ => {}
        }
        self.end_block(role, line)
    }

    fn text(&mut self, text: &str) {
        let next = text.trim_ascii_start();
        match self.open.last() {
            None | Some(Role::Frame) => {}
            Some(Role::Header) => self.header.text(text),
            Some(Role::Choice { .. } | Role::Parts) if next.is_empty() => {}
            _ if next.is_empty() => self.prose.space(),
            role => {
                let text = if role == Some(&Role::Raised) { raised(text) } else { text.into() };
                self.compounds.learn(&text);
                self.add(&text);
                self.after_word = false;
            }
        }
    }
}
