//! The query language, apart from any corpus.
//!
//! Alternatives are multiplied out as text, as a shell does with braces, so that one rule serves
//! inside a word, for a word and for a phrase. Each alternative is then a row of items.

use crate::{Error, Result, ensure};

const MOST_ALTERNATIVES: usize = 1000;
const MOST_NESTED: usize = 10;
const LONGEST_QUERY: usize = 20_000;
/// Matching tries each length of each gap, so the product of their ranges is limited.
const MOST_GAP_LENGTHS: usize = 1000;
const LONGEST_GAP: usize = 100;

/// The wildcards are held as two Unicode noncharacters, so that an escaped `*` or `?` is plain text.
pub const ANY_LETTERS: char = '\u{FDD0}';
pub const ONE_LETTER: char = '\u{FDD1}';
pub const WILDCARDS: [char; 2] = [ANY_LETTERS, ONE_LETTER];

#[derive(Clone, Debug, Hash, PartialEq, Eq)]
pub enum Item {
    /// What stands between spaces. It may be several tokens.
    Text(String),
    /// One word, each of whose layers has one of the values.
    Layers(Vec<(Layer, Vec<String>)>),
    Gap {
        least: usize,
        most: usize,
    },
}

#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
pub enum Layer {
    Word,
    Lemma,
    Pos,
    Relation,
}

const LAYERS: [(&str, Layer); 5] = [
    ("word", Layer::Word),
    ("lemma", Layer::Lemma),
    ("pos", Layer::Pos),
    ("tag", Layer::Pos),
    ("relation", Layer::Relation),
];

/// Each alternative's items.
pub fn parse(query: &str) -> Result<Vec<Vec<Item>>> {
    ensure!(query.len() <= LONGEST_QUERY, Limit, "a query has at most {LONGEST_QUERY} bytes");
    let mut symbols = symbols(query).into_iter();
    let texts = expand(&mut symbols, 0)?;
    texts.iter().map(|text| items(text)).collect()
}

/// The query as plain text, in which no character has a meaning.
pub fn literal(query: &str) -> Vec<Vec<Item>> {
    let items: Vec<_> = query.split_whitespace().map(|piece| Item::Text(piece.into())).collect();
    Vec::from_iter(Some(items).filter(|items| !items.is_empty()))
}

/// For a query that finds nothing: an error if it seems to be written for another program.
pub fn check_syntax(query: &str) -> Result<()> {
    let has_class = query.contains('[') && !query.contains(['=', '\\']) && !query.contains("[]");
    ensure!(
        !has_class && ![".*", ".+", "]+", "]*", " OR "].iter().any(|mark| query.contains(mark)),
        Input,
        "the query {query} finds nothing, and queries are not regular expressions: write terror* \
         for any letters, wom?n for one, (human|civil) for alternatives, and {{0,3}} for a gap"
    );
    ensure!(
        !(query.len() > 2 && query.starts_with(['"', '“']) && query.ends_with(['"', '”'])),
        Input,
        "the query {query} finds nothing: its quotation marks are sought too, so leave them out"
    );
    Ok(())
}

/// Whether `text` fits a pattern that may have wildcards.
pub fn fits(pattern: &str, text: &str) -> bool {
    let (mut pattern, mut text) = (pattern.chars(), text.chars());
    // Where to resume if the last `*` has to take one more letter.
    let mut retry = None;
    loop {
        match pattern.next() {
            Some(ANY_LETTERS) if pattern.as_str().is_empty() => return true,
            Some(ANY_LETTERS) => retry = Some((pattern.clone(), text.clone())),
            wanted => match (wanted, text.next()) {
                (None, None) => return true,
                (Some(wanted), Some(found)) if wanted == found || wanted == ONE_LETTER => {}
                _ => {
                    let Some((after_star, untaken)) = &mut retry else { return false };
                    if untaken.next().is_none() {
                        return false;
                    }
                    (pattern, text) = (after_star.clone(), untaken.clone());
                }
            },
        }
    }
}

/// A pattern as it was typed.
pub fn as_typed(pattern: &str) -> String {
    pattern.replace(ANY_LETTERS, "*").replace(ONE_LETTER, "?")
}

#[derive(Clone, Copy, PartialEq)]
enum Symbol {
    Letter(char),
    /// A character that has a meaning, and no backslash before it.
    Mark(char),
}

use Symbol::{Letter, Mark};

fn symbols(query: &str) -> Vec<Symbol> {
    let (mut letters, mut symbols) = (query.chars(), Vec::new());
    let mut in_brackets = false;
    while let Some(letter) = letters.next() {
        // CQL needs no space in `[pos=ADJ][]{0,2}[pos=NOUN]`.
        if letter == '[' && matches!(symbols.last(), Some(Mark(']') | Letter('}'))) {
            symbols.push(Mark(' '));
        }
        symbols.push(match letter {
            '\\' => Letter(letters.next().unwrap_or('\\')),
            '*' => Letter(ANY_LETTERS),
            '?' => Letter(ONE_LETTER),
            '[' | ']' => {
                in_brackets = letter == '[';
                Mark(letter)
            }
            _ if in_brackets => Letter(letter),
            '(' | '|' | ')' | '{' => Mark(letter),
            _ if letter.is_whitespace() => Mark(' '),
            _ => Letter(letter),
        });
    }
    symbols
}

/// The alternatives up to the bracket that closes this `depth`.
fn expand(symbols: &mut impl Iterator<Item = Symbol>, depth: usize) -> Result<Vec<Vec<Symbol>>> {
    ensure!(depth <= MOST_NESTED, Limit, "a query nests at most {MOST_NESTED} brackets");
    let (mut done, mut open) = (Vec::new(), vec![Vec::new()]);
    loop {
        let mut endings = vec![Vec::new()];
        match symbols.next() {
            None if depth > 0 => return Err(unpaired('(')),
            Some(Mark(')')) if depth == 0 => return Err(unpaired(')')),
            None | Some(Mark(')')) => return Ok([done, open].concat()),
            Some(Mark('|')) => done.append(&mut std::mem::replace(&mut open, vec![Vec::new()])),
            Some(Mark('(')) => endings = expand(symbols, depth + 1)?,
            Some(symbol) => {
                open.iter_mut().for_each(|text| text.push(symbol));
                continue;
            }
        }
        open = product(&open, &endings, done.len())?;
    }
}

/// Each of `starts` followed by each of `endings`, unless with the `others` these are too many.
pub fn product<T: Clone>(
    starts: &[Vec<T>],
    endings: &[Vec<T>],
    others: usize,
) -> Result<Vec<Vec<T>>> {
    ensure!(
        others + starts.len() * endings.len() <= MOST_ALTERNATIVES,
        Limit,
        "a query has at most {MOST_ALTERNATIVES} alternatives, once brackets are multiplied out"
    );
    let pairs = starts.iter().flat_map(|start| endings.iter().map(move |ending| (start, ending)));
    Ok(pairs.map(|(start, ending)| [&start[..], ending].concat()).collect())
}

fn unpaired(bracket: char) -> Error {
    Error::Input(format!(
        "the query has an unpaired {bracket}: write \\{bracket} to find the character itself"
    ))
}

fn items(text: &[Symbol]) -> Result<Vec<Item>> {
    let pieces = text.split(|&symbol| symbol == Mark(' ')).filter(|piece| !piece.is_empty());
    let items: Vec<_> = pieces.map(item).collect::<Result<_>>()?;
    ensure!(!items.is_empty(), Input, "the query, or one of its alternatives, is empty");
    let lengths = |item: &Item| match item {
        Item::Gap { least, most } => Some(most - least + 1),
        _ => None,
    };
    let has_outer_gap = lengths(&items[0]).or(lengths(&items[items.len() - 1])).is_some();
    ensure!(!has_outer_gap, Input, "a gap stands between two words, as in: take {{0,3}} account");
    ensure!(
        items.iter().filter_map(lengths).fold(1, usize::saturating_mul) <= MOST_GAP_LENGTHS,
        Limit,
        "a query's gaps may have at most {MOST_GAP_LENGTHS} combinations of lengths: narrow them"
    );
    Ok(items)
}

fn item(piece: &[Symbol]) -> Result<Item> {
    let text = |symbols: &[Symbol]| -> String {
        symbols.iter().map(|&(Letter(letter) | Mark(letter))| letter).collect()
    };
    match piece {
        [Letter(ANY_LETTERS)] | [Mark('['), Mark(']')] => Ok(Item::Layers(Vec::new())),
        [Mark('{'), range @ .., Letter('}')]
        | [Letter(ANY_LETTERS), Mark('{'), range @ .., Letter('}')]
        | [Mark('['), Mark(']'), Mark('{'), range @ .., Letter('}')] => gap(&text(range)),
        [Mark('['), inner @ .., Mark(']')] if inner.contains(&Letter('=')) => layers(&text(inner)),
        _ if piece.contains(&Mark('{')) => Err(malformed_gap()),
        _ if piece.contains(&Mark('[')) && piece.contains(&Letter('=')) => Err(Error::Input(
            "a condition such as [pos=NOUN] is a whole word: close its bracket and put spaces \
             around it, or write \\[ to find the character itself"
                .into(),
        )),
        _ => Ok(Item::Text(text(piece))),
    }
}

fn gap(range: &str) -> Result<Item> {
    let (least, most) = range.split_once(',').unwrap_or((range, range));
    match (least.parse(), most.parse()) {
        (Ok(least), Ok(most)) if least <= most => {
            ensure!(most <= LONGEST_GAP, Limit, "a gap has at most {LONGEST_GAP} words");
            Ok(Item::Gap { least, most })
        }
        _ => Err(malformed_gap()),
    }
}

fn malformed_gap() -> Error {
    Error::Input(
        "write a gap like {0,3}, with spaces around it and none inside, or \\{ to find the \
         character itself"
            .into(),
    )
}

/// Also reads the `&`, the quotation marks and the parentheses of CQL.
fn layers(conditions: &str) -> Result<Item> {
    let condition = |text: &str| {
        let (name, values) = text.split_once('=').unwrap_or_default();
        let Some(&(_, layer)) = LAYERS.iter().find(|(known, _)| *known == name) else {
            return Err(Error::Input(format!(
                "cannot read {:?} in the query: write word=, lemma=, pos= or relation= and a \
                 value, as in [lemma=run pos=VERB]",
                as_typed(text)
            )));
        };
        let pairs = [('"', '"'), ('\'', '\''), ('“', '”'), ('(', ')')];
        let values = pairs.into_iter().fold(values, |values, (open, close)| {
            let inner = values.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
            inner.filter(|inner| !inner.is_empty()).unwrap_or(values)
        });
        Ok((layer, values.split('|').map(str::to_owned).collect()))
    };
    // Any other `&` is part of a word, such as R&D.
    let spaced = LAYERS.iter().fold(conditions.replace(" = ", "="), |text, (name, _)| {
        text.replace(&format!("&{name}="), &format!(" {name}="))
    });
    let conditions = spaced.split_whitespace().filter(|&text| text != "&");
    conditions.map(condition).collect::<Result<_>>().map(Item::Layers)
}
