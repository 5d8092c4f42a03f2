//! Counting what stands beside each word and phrase.

use std::ops::Range;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::answers::untagged;
use super::lists::{Lists, Packer};
use super::{Options, PLACES, Thesaurus, genders};
use crate::corpus::{Corpus, NO_SLOT, STOPPED, Terms, type_of};
use crate::count::cells::Total;
use crate::count::rows::{Surroundings, count_rows};
use crate::count::{Selection, Stream};
use crate::phrases::{Occurrence, PhraseList};
use crate::runtime::{Access, Buffer, Job, chunks, cpu};
use crate::storage::{Array, Strings};
use crate::words::{Spelling, Vocabulary};
use crate::{Result, ensure};

/// The id at each of the [`PLACES`] of a position. Ids from `ids` up stand for none.
#[derive(Clone, Copy)]
struct Placed<'a, const STRIDE: usize> {
    stream: &'a [u32],
    /// Position `p` has its ids at `p * STRIDE` plus these.
    steps: [isize; PLACES.len()],
    ids: usize,
}

impl<const STRIDE: usize> Surroundings for Placed<'_, STRIDE> {
    fn width(&self) -> usize {
        self.ids * PLACES.len()
    }

    fn reach(&self) -> u64 {
        PLACES.len() as u64
    }

    fn most(&self) -> u128 {
        PLACES.len() as u128
    }

    #[inline(always)]
    fn prefetch(&self, position: usize) {
        cpu::prefetch(self.stream, position * STRIDE);
    }

    #[inline(always)]
    fn visit<T: Total>(&self, position: usize, add: &mut impl FnMut(u32, T)) {
        for (place, step) in self.steps.into_iter().enumerate() {
            let id = self.stream[(position * STRIDE).wrapping_add_signed(step)] as usize;
            let column = if id < self.ids { place * self.ids + id } else { self.width() + place };
            add(column as u32, T::from(1));
        }
    }
}

impl<const STRIDE: usize> Placed<'_, STRIDE> {
    /// For each of `rows` and each place, the ids there, over its positions in `targets`.
    fn count(&self, targets: &[u32], rows: usize, job: &Job) -> Result<Lists> {
        let (pattern, cells) = count_rows(targets, rows, self, job)?;
        let write = |run: Range<usize>, packer: &mut Packer| {
            let mut counts = Vec::new();
            for row in run {
                cells.read(pattern.span(row..row + 1), &mut counts)?;
                let (columns, mut done) = (pattern.columns.get(pattern.span(row..row + 1))?, 0);
                for first in (0..PLACES.len()).map(|place| (place * self.ids) as u32) {
                    let end = columns.partition_point(|&column| column < first + self.ids as u32);
                    let ids = columns[done..end].iter().map(|column| column - first);
                    packer.push(ids.zip(counts[done..end].iter().copied()));
                    done = end;
                }
            }
            Ok(())
        };
        Lists::pack(pattern.blocks(1 << 16), write, job)
    }
}

impl Thesaurus {
    /// Of the words and `phrases` that occur `min_count` times.
    pub fn new(corpus: &Corpus, options: Options, phrases: &Strings, job: &Job) -> Result<Self> {
        let Options { ref terms, min_count, within } = options;
        let every_token =
            Terms { punctuation: Some(true), stop_words: Default::default(), ..terms.clone() };
        let (own, table) = (corpus.term_table(terms, job)?, corpus.term_table(&every_token, job)?);
        let Selection { vocabulary, of_type, .. } =
            Selection::new(corpus, &table, &Default::default(), min_count, None, None, job)?;
        let (words, bounds) = (vocabulary.len(), corpus.bounds(within, job)?);
        ensure!(words < 1 << 29, Limit, "a thesaurus has too many words: raise min_count");
        let (ids, gap) = (of_type.verified(), words as u32);
        let mut dropped = vec![1; words];
        for (&id, _) in
            ids.iter().zip(own.of_type.all()?).filter(|&(&id, &term)| id < gap && term < STOPPED)
        {
            dropped[id as usize] = 0;
        }
        let language = corpus.language(job)?.map(|language| language.name);
        let merged = gender_groups(&vocabulary, language.unwrap_or_default(), terms);
        let mut counted_as = Vec::from_iter(0..gap);
        for group in &merged {
            group.iter().for_each(|&id| counted_as[id as usize] = group[0]);
        }
        let unmerged = ids;
        let of_type =
            Vec::from_iter(ids.iter().map(|id| *counted_as.get(*id as usize).unwrap_or(id)));
        let ids = &of_type[..];
        let stream = Stream { of_type: ids, gap, bounds: bounds.all()?, pad: 2, subsample: None };
        let stream = stream.write(corpus, job)?;
        let around = Placed::<1> { stream: stream.verified(), steps: PLACES, ids: words };
        let around_words = around.count(around.stream, words, job)?;
        drop(stream);

        let list = PhraseList::typed(corpus, phrases, terms, job)?;
        let found = list.rows(corpus, &vocabulary, min_count, job)?;
        let beside = beside(corpus, &found.occurrences, ids, bounds.all()?, job)?;
        let mut targets = job.zeros(Access::Sequential, found.occurrences.len())?;
        targets.iter_mut().zip(&*found.occurrences).for_each(|(id, own)| *id = own.phrase);
        let around = Placed::<4> { stream: beside.as_flattened(), steps: [0, 1, 2, 3], ids: words };
        let around_phrases = around.count(&targets, found.names.len(), job)?;

        let mut thesaurus = Self {
            names: names(corpus, unmerged, words, &found.occurrences, found.names.len(), job)?
                .into(),
            merged,
            entries: found.after(&vocabulary)?,
            options,
            language: language.map(str::to_owned),
            of_type: of_type.into(),
            dropped: dropped.into(),
            around_words,
            phrases_with: inverted(&around_phrases, words, job)?,
            around_phrases,
            squares: Array::default(),
            weights: Arc::default(),
        };
        thesaurus.squares = thesaurus.measure(job)?.into();
        Ok(thesaurus)
    }

    /// The sum of the squared weights on each side of each entry.
    fn measure(&self, job: &Job) -> Result<Vec<f64>> {
        let (weights, mut squares) = (self.weights(), vec![0.0; 2 * self.entries.len()]);
        job.each((0..).step_by(64).zip(squares.chunks_mut(2 * 64)), |(first, run)| {
            for (entry, sides) in (first..).zip(run.chunks_mut(2)) {
                for place in 0..PLACES.len() {
                    let weigh = |(word, count): (usize, u64)| {
                        weights.of(count, weights.of_entry[entry] + weights.of_context[word])
                    };
                    let own = self.around(entry, place)?.map(weigh);
                    sides[place / 2] += own.map(|weight| f64::from(weight * weight)).sum::<f64>();
                }
            }
            Ok(())
        })?;
        Ok(squares)
    }
}

/// The ids of the words in each of the language's [`genders::groups`] that has several here.
fn gender_groups(words: &Vocabulary, language: &str, terms: &Terms) -> Vec<Vec<u32>> {
    let (mut places, mut groups) = (HashMap::new(), Vec::new());
    for forms in genders::groups(language) {
        places.extend(forms.split('/').map(|form| (form, groups.len())));
        groups.push(Vec::new());
    }
    for (id, word) in (0..).zip(words.words().iter()) {
        if let Some(&place) = places.get(&*Spelling::PLAIN.fold(untagged(word, terms).0)) {
            groups[place].push(id);
        }
    }
    groups.retain(|group| group.len() > 1);
    groups
}

/// For each of the `words` and then of the `phrases`, 1 if most of its uses have capitals.
fn names(
    corpus: &Corpus,
    of_type: &[u32],
    words: usize,
    occurrences: &[Occurrence],
    phrases: usize,
    job: &Job,
) -> Result<Vec<u8>> {
    let has_capital = |id| corpus.token(id).form.starts_with(char::is_uppercase);
    let capitals = Vec::from_iter((0..of_type.len()).map(has_capital));
    let (tokens, mut leads) = (corpus.tokens.load(job)?, vec![0_i64; words + phrases]);
    for (id, &frequency) in corpus.type_frequencies(job)?.iter().enumerate() {
        if let Some(lead) = leads[..words].get_mut(of_type[id] as usize) {
            *lead += if capitals[id] { frequency as i64 } else { -(frequency as i64) };
        }
    }
    let mut ends = HashSet::new();
    for own in occurrences {
        let edges = [own.span().start, own.span().end - 1];
        let is_name = edges.iter().all(|&at| capitals[type_of(tokens[at])]);
        leads[words + own.phrase as usize] += if is_name { 1 } else { -1 };
        // A capital that a word has as the end of a longer name does not make it a name itself.
        if is_name && ends.insert(edges[1]) {
            let last = of_type[type_of(tokens[edges[1]])] as usize;
            if let Some(lead) = leads[..words].get_mut(last) {
                *lead -= 1;
            }
        }
    }
    Ok(leads.into_iter().map(|lead| u8::from(lead > 0)).collect())
}

/// For each word and place, the phrases whose list for that place has the word.
fn inverted(around: &Lists, words: usize, job: &Job) -> Result<Lists> {
    let mut starts = vec![0; words * PLACES.len() + 2];
    let each = |visit: &mut dyn FnMut(usize, [u64; 2])| {
        (0..around.count()).try_for_each(|list| {
            let (phrase, place) = ((list / PLACES.len()) as u64, list % PLACES.len());
            let cells = job.check().and(around.get(list))?;
            cells.for_each(|(word, count)| visit(word * PLACES.len() + place, [phrase, count]));
            Result::Ok(())
        })
    };
    // List `i` is counted at `i + 2`, so that `i + 1` is its cursor and ends as its bound.
    each(&mut |list, _| starts[list + 2] += 1)?;
    (1..starts.len()).for_each(|list| starts[list] += starts[list - 1]);
    let mut cells = job.zeros(Access::Random, starts[starts.len() - 1])?;
    each(&mut |list, cell| {
        cells[starts[list + 1]] = cell;
        starts[list + 1] += 1;
    })?;
    let write = |run: Range<usize>, packer: &mut Packer| {
        for own in run.map(|list| &cells[starts[list]..starts[list + 1]]) {
            packer.push(own.iter().map(|&[phrase, count]| (phrase as u32, count)));
        }
        Ok(())
    };
    Lists::pack(chunks(0..words * PLACES.len(), 1 << 10), write, job)
}

/// The word at each of the [`PLACES`] of each occurrence, or [`NO_SLOT`] past the end of its unit.
pub(super) fn beside(
    corpus: &Corpus,
    occurrences: &[Occurrence],
    of_type: &[u32],
    bounds: &[u64],
    job: &Job,
) -> Result<Buffer<[u32; PLACES.len()]>> {
    let tokens = corpus.tokens.load(job)?;
    let mut found = job.zeros(Access::Sequential, occurrences.len())?;
    job.each(found.chunks_mut(1 << 12).zip(occurrences.chunks(1 << 12)), |(found, run)| {
        let mut unit = bounds.partition_point(|&bound| bound <= run[0].start) - 1;
        for (ids, occurrence) in found.iter_mut().zip(run) {
            while bounds[unit + 1] <= occurrence.start {
                unit += 1;
            }
            let (span, start, end) =
                (occurrence.span(), bounds[unit] as usize, bounds[unit + 1] as usize);
            let word = |&token: &u32| Some(of_type[type_of(token)]).filter(|&id| id != NO_SLOT);
            let mut before = tokens[start..span.start].iter().rev().filter_map(word);
            let mut after = tokens[span.end.min(end)..end].iter().filter_map(word);
            let near = before.next();
            *ids =
                [before.next(), near, after.next(), after.next()].map(|id| id.unwrap_or(NO_SLOT));
        }
        Ok(())
    })?;
    Ok(found)
}
