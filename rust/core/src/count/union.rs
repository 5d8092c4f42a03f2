//! The words of several vocabularies together.

use hashbrown::HashSet;

use super::choice::Choice;
use crate::Result;
use crate::corpus::Terms;
use crate::phrases::joined;
use crate::runtime::{Access, Job};
use crate::storage::{Array, Strings};
use crate::words::{Interner, Lookup, Vocabulary};

pub struct Union {
    pub vocabulary: Vocabulary,
    /// For each vocabulary, the new id of each of its words, or the number of words if it has none.
    pub ids: Vec<Array<u32>>,
    pub pruned: bool,
}

impl Union {
    /// One vocabulary that all `parts` have.
    pub fn shared(vocabulary: Vocabulary, parts: usize, job: &Job) -> Result<Self> {
        let mut ids = job.zeros(Access::Random, vocabulary.len())?;
        ids.iter_mut().zip(0..).for_each(|(id, place)| *id = place);
        Ok(Self { vocabulary, ids: vec![ids.into(); parts], pruned: false })
    }

    /// The documents `names`, of which each of `all` has the next few.
    pub fn end_to_end(names: &Vocabulary, all: &[&Vocabulary], job: &Job) -> Result<Self> {
        let (mut lengths, mut ids) = (job.buffer(Access::Sequential), Vec::new());
        for part in all {
            let mut own = job.zeros(Access::Sequential, part.len())?;
            own.iter_mut().zip(lengths.len() as u32..).for_each(|(id, place)| *id = place);
            ids.push(own.into());
            lengths.extend(part.frequencies().verified())?;
        }
        assert_eq!(lengths.len(), names.len(), "each document is in one part");
        Ok(Self { vocabulary: names.with_frequencies(lengths.into()), ids, pruned: false })
    }

    /// These words, of which none was left out, and then `phrases`.
    pub fn followed_by(self, phrases: &Self) -> Result<Self> {
        if phrases.ids.iter().all(Array::is_empty) {
            return Ok(self);
        }
        let words = self.vocabulary.len() as u32;
        let join = |(own, more): (&Array<u32>, &Array<u32>)| {
            let more = more.verified().iter().map(|id| words + id);
            Vec::from_iter(own.verified().iter().copied().chain(more)).into()
        };
        Ok(Self {
            vocabulary: joined(&self.vocabulary, &phrases.vocabulary)?,
            ids: self.ids.iter().zip(&phrases.ids).map(join).collect(),
            pruned: self.pruned || phrases.pruned,
        })
    }

    /// All the words. With `keep_order`, vocabularies that are all the same keep their order.
    pub fn of(all: &[&Vocabulary], terms: &Terms, keep_order: bool, job: &Job) -> Result<Self> {
        if !(keep_order && all.iter().all(|part| part.words() == all[0].words())) {
            return Self::commonest(all, terms, 0, None, job);
        }
        let mut totals = job.zeros::<u64>(Access::Random, all[0].len())?;
        for vocabulary in all {
            totals
                .iter_mut()
                .zip(vocabulary.frequencies().verified())
                .for_each(|(sum, frequency)| *sum += frequency);
        }
        Self::shared(all[0].with_frequencies(totals.into()), all.len(), job)
    }

    /// Words are matched by stem, and named as in the vocabulary where they are commonest.
    pub fn commonest(
        all: &[&Vocabulary],
        terms: &Terms,
        min_count: u64,
        most: Option<usize>,
        job: &Job,
    ) -> Result<Self> {
        let (mut keys, mut candidates) = (Interner::new(all[0].len(), job)?, Vec::new());
        let (mut frequencies, mut namers) =
            (job.buffer::<u64>(Access::Random), job.buffer::<[u32; 2]>(Access::Random));
        let frequency =
            |[part, id]: [u32; 2]| all[part as usize].frequencies().verified()[id as usize];
        for (part, vocabulary) in (0..).zip(all) {
            let words = vocabulary.words();
            let stems = terms
                .spelling()
                .merges()
                .then(|| words.iter().map(|word| terms.stem_of(word)).collect());
            let own = keys.intern_list(stems.as_ref().unwrap_or(words))?;
            for (id, candidate) in (0..).zip(own.iter().map(|&key| key as usize)) {
                if candidate == namers.len() {
                    frequencies.push(0).and_then(|()| namers.push([part, id]))?;
                } else if frequency([part, id]) > frequency(namers[candidate]) {
                    namers[candidate] = [part, id];
                }
                frequencies[candidate] += frequency([part, id]);
            }
            candidates.push(own);
        }

        let name = |candidate: usize| {
            all[namers[candidate][0] as usize].words().get(namers[candidate][1] as usize)
        };
        let choice = Choice::commonest(name, name, &frequencies, min_count, most, job)?;
        candidates
            .iter_mut()
            .flat_map(|own| own.iter_mut())
            .for_each(|id| *id = choice.ids.verified()[*id as usize]);
        let mut seen = HashSet::new();
        let (aliases, alias_ids): (Vec<&str>, Vec<u32>) = (all.iter().zip(&candidates))
            .flat_map(|(part, own)| {
                part.lookup()
                    .aliases
                    .iter()
                    .zip(part.lookup().alias_ids.verified().iter().map(|&id| own[id as usize]))
            })
            .filter(|&(alias, id)| (id as usize) < choice.words.len() && seen.insert(alias))
            .unzip();
        let lookup = Lookup {
            aliases: Strings::from_iter(aliases),
            alias_ids: alias_ids.into(),
            ..all[0].lookup().clone()
        };
        Ok(Self {
            pruned: choice.pruned,
            vocabulary: choice.into_vocabulary(lookup),
            ids: candidates.into_iter().map(Array::from).collect(),
        })
    }
}
