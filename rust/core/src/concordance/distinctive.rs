//! The collocates that set a group of documents apart from the other groups.
//!
//! The evidence is how many documents have a word near the query, never how often, so that one
//! document cannot make a difference. A document that uses the query often has more words near it,
//! so it is compared only with documents that have about as many.

use hashbrown::HashMap;

use super::chance::{Stratum, upper_tail};
use super::order::sample;
use super::windows::Neighbour;
use super::{Hits, Neighbourhood};
use crate::copies::LEFT_OUT;
use crate::runtime::Job;
use crate::{Result, ensure};

/// If the groups are alike, the probability that any collocate is called distinctive is below this.
const LEVEL: f64 = 0.05;
/// A collocate is in this many of the group's documents.
const FEWEST_DOCUMENTS: usize = 3;
/// A distinctive one is this many times as common near the query there as in the other groups.
const LEAST_RATIO: f64 = 2.0;
const STRATA: usize = 32;
/// The most uses of a word that are looked at for its usual phrase.
const PHRASED_USES: usize = 200;

/// For each document: its group, and the unit that it is part of. Units are taken as independent,
/// and each lies in one group.
pub struct Grouping<'a> {
    pub groups: &'a [u32],
    pub units: &'a [u32],
    pub group_count: usize,
}

/// A word that is near the query in a group.
pub struct Companion {
    pub word: String,
    /// The words that it usually stands in there, or the word alone.
    pub phrase: String,
    /// How many of the group's units have it near the query.
    pub documents: usize,
    /// How many would, if the groups were alike.
    pub expected: f64,
    /// The chance of as many, multiplied by the number of tests. 1 unless the word stands out.
    pub p: f64,
    /// A hit that it is near.
    pub example: usize,
}

/// The words near the query in one group.
#[derive(Default)]
pub struct Company {
    /// The surest first.
    pub distinctive: Vec<Companion>,
    /// The others, by Dice with each unit counted once, whatever the other groups have.
    pub typical: Vec<Companion>,
}

/// A unit that has a term near the query. The order of the fields is that of sorting.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Holder {
    term: u32,
    group: u32,
    unit: u32,
    neighbour: Neighbour,
}

/// How the units that use the query fall into groups and strata.
struct Strata {
    stratum_of: HashMap<u32, usize>,
    of_group: Vec<[usize; STRATA]>,
    of_all: [usize; STRATA],
}

impl Hits {
    /// Up to `size` hits from each group, drawn at random.
    pub fn sample_groups(&self, groups: &[u32], count: usize, size: usize, seed: u64) -> Vec<Self> {
        let (mut members, mut documents) = (vec![Vec::new(); count], self.documents());
        for hit in 0..self.len() {
            let group = groups[documents.seek(self.span(hit).start).0];
            members.get_mut(group as usize).into_iter().for_each(|hits| hits.push(hit));
        }
        let drawn = |hits: &Vec<usize>| {
            self.take(sample(hits.len(), size, seed).into_iter().map(|place| hits[place]))
        };
        members.iter().map(drawn).collect()
    }

    /// Up to `k` words of each kind for each group. Numbers are left out: a year sets its own
    /// period apart without saying anything of the query.
    pub fn company(
        &self,
        grouping: &Grouping,
        around: &Neighbourhood,
        k: usize,
        job: &Job,
    ) -> Result<Vec<Company>> {
        let (holders, strata) = self.holders(grouping, around, job)?;
        let by_term = || holders.chunk_by(|a, b| a.term == b.term);
        let is_spread = |holders: &&[Holder]| holders.len() >= FEWEST_DOCUMENTS;
        let testable = by_term().filter(is_spread).count();
        let groups =
            strata.of_group.iter().filter(|sizes| sizes.iter().sum::<usize>() >= FEWEST_DOCUMENTS);
        let tests = (testable * groups.count()) as f64;
        let mut found: Vec<Vec<_>> = (0..grouping.group_count).map(|_| Vec::new()).collect();
        for all in by_term().filter(is_spread) {
            job.check()?;
            let mut of_term = [0; STRATA];
            all.iter().for_each(|holder| of_term[strata.stratum_of[&holder.unit]] += 1);
            for own in all.chunk_by(|a, b| a.group == b.group).filter(is_spread) {
                let own_strata = strata.of_term(own[0].group, &of_term);
                let expected: f64 = own_strata.iter().map(Stratum::expected).sum();
                // Observed over expected here, against the same in the other groups.
                let (here, elsewhere) = (own.len() as f64, (all.len() - own.len()) as f64);
                let stands_out = here > expected
                    && here * (all.len() as f64 - expected) >= LEAST_RATIO * elsewhere * expected;
                let p = if stands_out { tests * upper_tail(&own_strata, own.len()) } else { 1.0 };
                found[own[0].group as usize].push((own, expected, p.min(1.0)));
            }
        }
        let companion = |&(own, expected, p): &(&[Holder], f64, f64)| {
            job.check()?;
            let term = own[0].term as usize;
            let spread = own.iter().step_by(own.len().div_ceil(PHRASED_USES));
            let uses = Vec::from_iter(spread.map(|holder| holder.neighbour));
            let (phrase, example) = self.usual_phrase(term, uses, around)?;
            let word = self.table.name(term).to_owned();
            Ok(Companion { word, phrase, documents: own.len(), expected, p, example: example.hit })
        };
        let frequencies = self.context_frequencies(job)?.0;
        let company = |mut words: Vec<(&[Holder], f64, f64)>| {
            let name = |own: &[Holder]| self.table.name(own[0].term as usize);
            let dice = |own: &[Holder]| {
                own.len() as f64 / (self.len() as u64 + frequencies[own[0].term as usize]) as f64
            };
            words.sort_by(|(a, ..), (b, ..)| {
                dice(b).total_cmp(&dice(a)).then_with(|| name(a).cmp(name(b)))
            });
            let (mut sure, others): (Vec<_>, _) =
                words.into_iter().partition(|word| word.2 <= LEVEL);
            sure.sort_by(|a, b| a.2.total_cmp(&b.2));
            let best = |words: &[_]| words.iter().take(k).map(companion).collect::<Result<_>>();
            Ok(Company { distinctive: best(&sure)?, typical: best(&others)? })
        };
        found.into_iter().map(company).collect()
    }

    /// Each unit once for each term that it has near the query, sorted.
    fn holders(
        &self,
        grouping: &Grouping,
        around: &Neighbourhood,
        job: &Job,
    ) -> Result<(Vec<Holder>, Strata)> {
        self.check(grouping)?;
        let (mut holders, mut documents) = (Vec::new(), self.documents());
        let mut sizes: HashMap<u32, (u32, u32)> = HashMap::new();
        // For each term: whether it may be listed, and the last unit that had it.
        let mut terms: HashMap<usize, (bool, Option<u32>)> = HashMap::new();
        self.each_neighbour(around, job, |neighbour, type_id| {
            let document = documents.seek(neighbour.position).0;
            let (group, unit) = (grouping.groups[document], grouping.units[document]);
            if group == LEFT_OUT {
                return;
            }
            let size = &mut sizes.entry(unit).or_insert((group, 0)).1;
            *size = size.saturating_add(1);
            let Some(term) = self.context_term(type_id) else { return };
            let (listed, last) = terms.entry(term).or_insert_with(|| {
                let is_number = self.table.name(term).starts_with(char::is_numeric);
                (!is_number && !self.is_stopped(term, around), None)
            });
            if *listed && last.replace(unit) != Some(unit) {
                holders.push(Holder { term: term as u32, group, unit, neighbour });
            }
        })?;
        holders.sort_unstable();
        holders.dedup_by_key(|holder| (holder.term, holder.unit));
        Ok((holders, Strata::new(&sizes, grouping.group_count)))
    }

    fn check(&self, grouping: &Grouping) -> Result<()> {
        let Grouping { groups, units, group_count } = *grouping;
        let fits = [groups.len(), units.len()] == [self.corpus.document_count(); 2]
            && groups.iter().all(|&group| group == LEFT_OUT || (group as usize) < group_count);
        ensure!(fits, Input, "give each document a group and a unit");
        Ok(())
    }
}

impl Strata {
    /// From each unit's group and its number of words near the query. A stratum spans a doubling.
    fn new(sizes: &HashMap<u32, (u32, u32)>, group_count: usize) -> Self {
        let (mut of_group, mut of_all) = (vec![[0; STRATA]; group_count], [0; STRATA]);
        let mut stratum_of = HashMap::with_capacity(sizes.len());
        for (&unit, &(group, words)) in sizes {
            let stratum = words.ilog2() as usize;
            stratum_of.insert(unit, stratum);
            of_group[group as usize][stratum] += 1;
            of_all[stratum] += 1;
        }
        Self { stratum_of, of_group, of_all }
    }

    /// The strata in which a group could have a term, given the term's units in each.
    fn of_term(&self, group: u32, holders: &[usize; STRATA]) -> Vec<Stratum> {
        let stratum = |index: usize| Stratum {
            documents: self.of_all[index],
            in_group: self.of_group[group as usize][index],
            holders: holders[index],
        };
        (0..STRATA).map(stratum).filter(|each| each.in_group > 0 && each.holders > 0).collect()
    }
}
