//! Finding the terms of several words: those that patterns speak of, and those that recur.

use std::cmp::Reverse;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::grammar::{Around, Class, Line, Place, Text, Word};
use super::matcher::Match;
use crate::Result;
use crate::phrases::fingerprint;
use crate::runtime::cpu::prefetch;
use crate::runtime::{Access, Buffer, Job, chunks};

/// Sightings are kept in this many piles, which are sorted in parallel.
const PILES: usize = 16;
/// How many tokens on a phrase's head is looked for again.
const MEMORY: u64 = 200;
/// A phrase with a loose first word needs this share of the geometric mean of its ends' frequencies.
const COHESION: f64 = 0.01;
/// It also needs this many uses, since in a small text any phrase has that share.
const LOOSE_USES: u64 = 20;
/// Or it must be repeated whole this many times as often as its head comes next without it.
const LOOSE_REPEATS: u64 = 3;
/// Or it must be defined, and have this many uses.
const DEFINED_USES: u64 = 5;
/// One that opens with a verb must follow an article in this share of its uses.
const AFTER_ARTICLE: f64 = 0.02;
/// How many matches a phrase with `of` needs.
const WITH_OF: u64 = 3;

/// The tokens of a phrase in the corpus.
pub type Span = Range<u64>;

/// One use of a phrase.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sighting {
    key: u64,
    /// Its position, its length in 4 bits and its flags in 11, so that millions sort quickly.
    packed: u64,
}

impl Sighting {
    /// It is a side of a match. All others are whole phrases anywhere in the text.
    const MATCHED: u16 = 1;
    const LOOSE: u16 = 2;
    const WITH_OF: u16 = 4;
    const PLURAL: u16 = 8;
    /// The next mention of its head has another word before it: "a storm", "these cells".
    const ECHOED: u16 = 16;
    /// The next mention of its head has the same word before it.
    const REPEATED: u16 = 32;
    const NAMED: u16 = 64;
    /// Its first word has a capital.
    const CAPITAL: u16 = 128;
    /// It is the subject of a definition: "A *playing card* is a".
    const DEFINED: u16 = 256;
    /// Its first word is a form of a verb.
    const VERB: u16 = 512;
    /// Its first word may well take the rest as its object.
    const GOVERNING: u16 = 1024;

    fn new(text: &Text<'_>, span: Span, mut flags: u16) -> Option<Self> {
        let head = if flags & Self::WITH_OF == 0 { span.end - 1 } else { span.start };
        flags |= Self::PLURAL * u16::from(text.has_mark(head, Word::PLURAL));
        flags |= Self::NAMED * u16::from(text.has_mark(head, Word::CAPITAL));
        flags |= Self::CAPITAL * u16::from(text.has_mark(span.start, Word::CAPITAL));
        flags |= Self::VERB * u16::from(text.has_mark(span.start, Word::VERB));
        let governs = text.has_mark(span.start, Word::GERUND | Word::TRANSITIVE | Word::ONLY_VERB);
        flags |= Self::GOVERNING * u16::from(governs);
        let packed = span.start << 15 | (span.end - span.start) << 11 | u64::from(flags);
        Some(Self { key: key(text, span)?, packed })
    }

    fn span(self) -> Span {
        let start = self.packed >> 15;
        start..start + (self.packed >> 11 & 0xf)
    }

    fn has(self, flags: u16) -> bool {
        self.packed as u16 & flags != 0
    }
}

/// What the text shows of a phrase that is kept.
pub struct Found {
    pub key: u64,
    /// A use that spells it in the usual way.
    pub span: Span,
    pub head: u64,
    pub uses: u64,
    pub loose: bool,
    /// 1 for a name, 0.5 if only its first word has a capital, and between if its uses differ.
    pub capitals: f32,
    pub echoed: f32,
    pub repeated: f32,
}

/// A fingerprint of the words in a span, if all of them are counted and they make a phrase.
#[inline]
pub fn key(text: &Text<'_>, span: Span) -> Option<u64> {
    // "the least *developed countries*"
    if text.is_denied(span.start) {
        return None;
    }
    let mut are_known = true;
    let words = span.map(|position| text.word_at(position));
    let key = fingerprint(words.inspect(|&word| are_known &= word < text.known));
    are_known.then_some(key)
}

impl Match {
    /// The phrases that its narrower side may be, the longest first.
    pub fn narrower_spans(&self) -> impl Iterator<Item = Span> {
        let (head, extent) = (self.places[0], self.extents[0]);
        (extent.firm.max(1)..=extent.longest())
            .rev()
            .map(move |back| head - u64::from(back)..head + 1)
    }

    /// The phrases that its broader side is an instance of, each with its flags.
    fn broader_forms(&self, text: &Text<'_>) -> impl Iterator<Item = (Span, u16)> {
        let (head, extent) = (self.places[1], self.extents[1]);
        let capital = move |back: u8| text.has_mark(head - u64::from(back), Word::CAPITAL);
        // A name is not cut in two.
        let is_whole =
            move |&back: &u8| back >= extent.firm || !(capital(back) && capital(back + 1));
        // The largest city is one city, and no kind.
        let is_kind = move |&back: &u8| !text.has_mark(head - u64::from(back), Word::RANKING);
        let endings =
            (1..=extent.longest().min(2)).filter(is_whole).take_while(is_kind).map(move |back| {
                (head - u64::from(back)..head + 1, Sighting::LOOSE * u16::from(back > extent.firm))
            });
        let starts = [(extent.opens, 0), (extent.closes, 2)].into_iter().filter(|side| side.0 > 0);
        endings
            .chain(starts.map(move |(_, back)| (head - back..head - back + 3, Sighting::WITH_OF)))
    }

    pub fn broader_spans(&self, text: &Text<'_>) -> impl Iterator<Item = Span> {
        self.broader_forms(text).map(|(span, _)| span)
    }
}

/// Sightings, shared out by their keys.
pub struct Piles([Buffer<Sighting>; PILES]);

impl Piles {
    pub fn new(job: &Job) -> Self {
        Self(std::array::from_fn(|_| job.buffer(Access::Random)))
    }

    pub fn add(&mut self, found: &[Sighting]) -> Result<()> {
        found.iter().try_for_each(|&sighting| self.0[sighting.key as usize % PILES].push(sighting))
    }
}

/// The phrases to keep, the commonest first, among those in `piles` and in `matches`.
/// `frequencies` are those of the words.
pub fn find(
    text: &Text<'_>,
    mut piles: Piles,
    matches: &[Match],
    frequencies: &[u64],
    min_count: u64,
    job: &Job,
) -> Result<Vec<Found>> {
    if !text.has_compounds {
        return Ok(Vec::new());
    }
    job.begin("finding phrases", 0);
    let sides = |index: usize| {
        let found = &matches[index];
        let narrower = found.narrower_spans().last().filter(|_| found.extents[0].firm > 0);
        // A list has a match for each entry, but uses its broader phrase once.
        let is_new = index == 0 || matches[index - 1].places[1] != found.places[1];
        let broader = found.broader_forms(text).filter(move |_| is_new);
        let spans = broader.chain(narrower.map(|span| (span, 0)));
        spans.filter_map(|(span, flags)| Sighting::new(text, span, flags | Sighting::MATCHED))
    };
    let work = |run: Range<usize>| Ok(run.flat_map(sides).collect::<Vec<_>>());
    job.ordered(chunks(0..matches.len(), 1 << 13), work, |found| piles.add(&found))?;

    let kept = job.map(piles.0.iter_mut().map(|pile| &mut **pile), |pile: &mut [Sighting]| {
        pile.sort_unstable_by_key(|sighting| sighting.key);
        let phrases = pile.chunk_by(|a, b| a.key == b.key);
        Ok(phrases.filter_map(|all| judge(text, all, frequencies, min_count)).collect::<Vec<_>>())
    })?;
    let mut kept: Vec<_> = kept.into_iter().flatten().collect();
    kept.sort_unstable_by_key(|found| (Reverse(found.uses), found.span.start, found.span.end));
    Ok(kept)
}

/// A noun's last use as a head: its position if it ended a phrase, and its first sighting.
pub type LastUse = [u64; 2];

/// The whole phrases of a run of lines.
pub struct Sighted<'a> {
    pub found: Vec<Sighting>,
    text: &'a Text<'a>,
    start: u64,
    /// For each word. What a thread's earlier runs left here lies before `start`.
    last_uses: &'a mut [LastUse],
}

impl<'a> Sighted<'a> {
    /// `own` is the thread's table, which is made on first use.
    pub fn new(
        text: &'a Text<'a>,
        first_line: usize,
        own: &'a mut Option<Buffer<LastUse>>,
        job: &Job,
    ) -> Result<Self> {
        let words = if text.has_compounds { text.known as usize } else { 0 };
        let table = own.take().map_or_else(|| job.zeros(Access::Random, words), Ok)?;
        let start = text.line_bounds()[first_line];
        Ok(Self { found: Vec::new(), text, start, last_uses: own.insert(table) })
    }

    /// Reads the phrases that end at the `places` that pass [`ends_phrase`].
    #[inline]
    pub fn read(&mut self, line: &Line<'_>, places: &[Place]) {
        let text = self.text;
        let word_at = |place: Place| text.word_at(line.start + place as u64) as usize;
        // In a loop of their own, these look-ups wait for memory together.
        places.iter().for_each(|&place| prefetch(self.last_uses, word_at(place)));
        for &place in places {
            let Some(last_use) = self.last_uses.get_mut(word_at(place)) else { continue };
            let (head, is_modified) = (line.start + place as u64, line.at(place - 1).is_content());
            let own = [head * u64::from(is_modified), self.found.len() as u64];
            let [last, first] = std::mem::replace(last_use, own);
            if (last > self.start) & (head - last < MEMORY) {
                let is_same = place > 0 && text.word_at(head - 1) == text.word_at(last - 1);
                let echo = if is_same { Sighting::REPEATED } else { Sighting::ECHOED };
                let earlier = self.found[first as usize..].iter_mut();
                for sighting in earlier.take_while(|sighting| sighting.span().end == last + 1) {
                    sighting.packed |= u64::from(echo);
                }
            }
            if is_modified {
                let extent = text.extent(line, place);
                for back in extent.firm.max(1)..=extent.longest() {
                    let is_defined = line.is_defined(place - Place::from(back), place);
                    let flags = (Sighting::LOOSE * u16::from(back > extent.firm))
                        | (Sighting::DEFINED * u16::from(is_defined));
                    self.found.extend(Sighting::new(text, head - u64::from(back)..head + 1, flags));
                }
            }
        }
    }
}

#[inline(always)]
pub fn ends_phrase([_, before, word, after, _]: Around) -> bool {
    // "Deep Purple", but not "the Latin American states"
    let ends_name = word.is(Class::Noun) & !after.has(Word::CAPITAL)
        | word.is(Class::Modifier) & !after.is_content();
    // "the players move", "the player moves"
    let agrees = before.is(Class::Noun) & (before.has(Word::PLURAL) != word.has(Word::PLURAL));
    let goes_on = after.is(Class::Noun) & !after.has(Word::LOOSE | Word::CAPITAL);
    // "a time *limit* of", but not "laws *limit* the"
    let lacks_object = word.has(Word::TRANSITIVE)
        & !word.has(Word::PARTICIPLE)
        & before.is(Class::Noun)
        & !after.is_content()
        & !after.is(Class::Determiner);
    let ends_common = word.is(Class::Noun)
        & !(agrees & word.has(Word::PREDICATE))
        & (!word.has(Word::LOOSE) | lacks_object)
        & !goes_on
        & !after.is(Class::Hyphen);
    if word.has(Word::CAPITAL) { ends_name } else { ends_common }
}

/// Whether a phrase is a verb with its object: "*ending* poverty", unlike "the *dining* room".
fn is_action(text: &Text<'_>, all: &[Sighting]) -> bool {
    let any = |flag| all.iter().any(|sighting| sighting.has(flag));
    let follows_article = |sighting: &&Sighting| {
        text.follows(sighting.span().start, |at| text.has_mark(at, Word::ARTICLE))
    };
    any(Sighting::VERB)
        && any(Sighting::GOVERNING)
        && (all.iter().filter(follows_article).count() as f64) < AFTER_ARTICLE * all.len() as f64
}

/// What all the sightings of one phrase show, if that is enough to keep it.
fn judge(text: &Text<'_>, all: &[Sighting], frequencies: &[u64], min_count: u64) -> Option<Found> {
    let count = |flags: u16| all.iter().filter(|sighting| sighting.has(flags)).count() as u64;
    let (matched, total) = (count(Sighting::MATCHED), all.len() as u64);
    let uses = (total - matched).max(matched);
    if matched == 0 && uses < min_count.max(2) {
        return None;
    }
    let named = count(Sighting::NAMED) * 2 > total;
    let plural = named && count(Sighting::PLURAL) * 2 > total;
    let unusual = |sighting: &&Sighting| {
        (
            sighting.has(Sighting::NAMED) != named,
            sighting.has(Sighting::PLURAL) != plural,
            sighting.packed,
        )
    };
    let usual = all.iter().min_by_key(unusual)?;
    let (span, with_of) = (usual.span(), usual.has(Sighting::WITH_OF));

    let is_firm =
        |sighting: &Sighting| sighting.has(Sighting::MATCHED) && !sighting.has(Sighting::LOOSE);
    let loose = count(Sighting::LOOSE) * 2 > total && !all.iter().any(is_firm);
    let frequency = |at| frequencies[text.word_at(at) as usize] as f64;
    let coheres = || {
        let mean = || (frequency(span.start) * frequency(span.end - 1)).sqrt();
        uses >= min_count.max(LOOSE_USES) && uses as f64 >= COHESION * mean()
    };
    // Writers go on calling a hot dog a hot dog, but not a hot day a hot day.
    let (echoed, repeated) = (count(Sighting::ECHOED), count(Sighting::REPEATED));
    let is_fixed = repeated >= LOOSE_REPEATS * (1 + echoed);
    let is_defined = count(Sighting::DEFINED) > 0 && uses >= min_count.max(DEFINED_USES);
    let is_term = || (is_fixed || is_defined || coheres()) && !is_action(text, all);
    if loose && !is_term() || with_of && matched < WITH_OF {
        return None;
    }
    Some(Found {
        key: usual.key,
        head: if with_of { span.start } else { span.end - 1 },
        span,
        uses,
        loose,
        capitals: (count(Sighting::NAMED) + count(Sighting::CAPITAL)) as f32 / (2 * total) as f32,
        echoed: echoed as f32,
        repeated: repeated as f32,
    })
}
