//! Putting words or contexts in order, and leaving out the rare ones.

use std::borrow::Cow;
use std::ops::Range;

use crate::runtime::cpu::prefetch;
use crate::runtime::{Access, Buffer, Job, chunks};
use crate::storage::{Array, Strings, StringsWriter};
use crate::words::{Interner, Lookup, Vocabulary};
use crate::{Error, Result};

const GROUP: usize = 1 << 10;

/// Some of a list of candidates, in a new order.
pub(super) struct Choice {
    pub words: Strings,
    pub frequencies: Buffer<u64>,
    /// Each candidate's place among the chosen, or their number.
    pub ids: Array<u32>,
    pub pruned: bool,
    rare: Buffer<u64>,
}

impl Choice {
    /// By descending frequency, then by the code points of the name.
    pub fn commonest<'a>(
        name: impl Fn(usize) -> &'a str + Sync,
        key: impl Fn(usize) -> &'a str + Sync,
        frequencies: &[u64],
        min_count: u64,
        most: Option<usize>,
        job: &Job,
    ) -> Result<Self> {
        // Frequency, the name's first bytes and the candidate: few comparisons need more.
        let mut order = job.buffer::<[u64; 4]>(Access::Random);
        let mut rare = job.buffer(Access::Sequential);
        let divide = |candidates: Range<usize>| {
            let (mut common, mut rare) = (Vec::new(), Vec::with_capacity(candidates.len()));
            for (candidate, &frequency) in candidates.clone().zip(&frequencies[candidates]) {
                if frequency >= min_count {
                    let (name, mut start) = (name(candidate).as_bytes(), [0; 16]);
                    start[..name.len().min(16)].copy_from_slice(&name[..name.len().min(16)]);
                    let start = u128::from_be_bytes(start);
                    common.push([!frequency, (start >> 64) as u64, start as u64, candidate as u64]);
                } else if frequency > 0 {
                    rare.push(Lookup::fingerprint(key(candidate)));
                }
            }
            Ok((common, rare))
        };
        job.ordered(chunks(0..frequencies.len(), 1 << 14), divide, |(common, others)| {
            order.extend(&common).and_then(|()| rare.extend(&others))
        })?;
        let occurring = frequencies.iter().filter(|&&frequency| frequency > 0).count();
        sort(
            &mut order,
            &|a, b| {
                (a[0], a[1], a[2])
                    .cmp(&(b[0], b[1], b[2]))
                    .then_with(|| name(a[3] as usize).cmp(name(b[3] as usize)))
            },
            job,
        )?;
        let order = &order[..order.len().min(most.unwrap_or(usize::MAX))];

        let (mut words, mut chosen) = (StringsWriter::new(job)?, job.buffer(Access::Sequential));
        let mut ids = job.zeros(Access::Random, frequencies.len())?;
        ids.fill(order.len() as u32);
        for (first, group) in (0..).step_by(GROUP).zip(order.chunks(GROUP)) {
            job.check()?;
            // Names lie all over memory, so a group's are asked for before any is copied.
            let names = Vec::from_iter(group.iter().map(|entry| name(entry[3] as usize)));
            names.iter().for_each(|name| prefetch(name.as_bytes(), 0));
            for ((id, &[frequency, .., candidate]), name) in (first..).zip(group).zip(names) {
                words.push(name)?;
                chosen.push(!frequency)?;
                ids[candidate as usize] = id;
            }
        }
        Ok(Self {
            words: words.finish(),
            frequencies: chosen,
            ids: ids.into(),
            pruned: order.len() < occurring,
            rare,
        })
    }

    /// The given words in their order, whether they occur or not. `key_of` gives a word's key.
    pub fn named<'a>(
        words: &Strings,
        key: impl Fn(usize) -> &'a str,
        key_of: impl Fn(&str) -> Cow<str>,
        frequencies: &[u64],
        most: Option<usize>,
        job: &Job,
    ) -> Result<Self> {
        let words = most.map_or_else(|| words.clone(), |most| words.iter().take(most).collect());
        let mut keys = Interner::new(words.len(), job)?;
        let firsts = keys.intern_list(&words.iter().map(key_of).collect())?;
        if let Some((id, &first)) = (0..).zip(&*firsts).find(|(id, first)| id != *first) {
            let [first, word] = [first, id].map(|id| words.get(id as usize));
            return Err(Error::Input(format!(
                "the vocabulary has {first:?} and {word:?}, which are counted as one word"
            )));
        }
        let mut chosen = job.zeros(Access::Random, words.len())?;
        let (mut ids, mut pruned) = (job.zeros(Access::Random, frequencies.len())?, false);
        for (candidate, (id, &frequency)) in ids.iter_mut().zip(frequencies).enumerate() {
            if candidate % (1 << 16) == 0 {
                job.check()?;
            }
            *id = keys.find(key(candidate)).unwrap_or(words.len() as u32);
            match chosen.get_mut(*id as usize) {
                Some(total) => *total = frequency,
                None => pruned |= frequency > 0,
            }
        }
        Ok(Self {
            words,
            frequencies: chosen,
            ids: ids.into(),
            pruned,
            rare: job.buffer(Access::Sequential),
        })
    }

    /// Among contexts that are not plain words, and so are named exactly: those `named`, or else
    /// the commonest.
    pub fn of_contexts(
        names: &Strings,
        frequencies: &[u64],
        named: Option<&Strings>,
        min_count: u64,
        most: Option<usize>,
        job: &Job,
    ) -> Result<Self> {
        let name = |context| names.get(context);
        match named {
            Some(named) => Self::named(named, name, |name| name.into(), frequencies, most, job),
            None => Self::commonest(name, name, frequencies, min_count, most, job),
        }
    }

    pub fn into_vocabulary(self, lookup: Lookup) -> Vocabulary {
        Vocabulary::new(
            self.words,
            self.frequencies.into(),
            Lookup { rare: self.rare.into(), ..lookup },
        )
    }
}

/// A sort on all threads that can be interrupted: a long list is first split at its medians.
fn sort<T: Send>(
    items: &mut [T],
    compare: &(impl Fn(&T, &T) -> std::cmp::Ordering + Sync),
    job: &Job,
) -> Result<()> {
    let longest = (items.len() / job.threads()).clamp(1 << 14, 1 << 20);
    let mut runs = vec![items];
    while runs[0].len() > longest {
        let halves = job.map(runs, |run| {
            let (before, _, after) = run.select_nth_unstable_by(run.len() / 2, compare);
            Ok([before, after])
        })?;
        runs = halves.into_flattened();
    }
    job.each(runs, |run| {
        run.sort_unstable_by(compare);
        Ok(())
    })
}
