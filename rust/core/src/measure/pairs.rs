//! Scoring given pairs.

use std::hint::select_unpredictable;

use super::formula::Measure;
use super::overlap::{self, Matcher};
use super::profile::Query;
use super::scorer::Scorer;
use super::{Name, Role, grid};
use crate::runtime::{Job, chunks_by_cost, lengths_to_starts};
use crate::{Error, Result};

/// About how many cells a thread walks at a time.
const TASK: u64 = 1 << 20;

impl Scorer {
    pub fn score(&self, u: Query<'_>, v: Query<'_>, measure: Measure, job: &Job) -> Result<f64> {
        self.profiles.prepare(measure, job)?;
        let (u, v) = (self.profiles.of(u, measure)?, self.profiles.of(v, measure)?);
        Ok(self.matcher(measure).hold(&u, Role::Narrower).overlap(&v).score(measure))
    }

    /// The score of each `[narrower, broader]` pair of rows.
    pub fn score_pairs(&self, pairs: &[[u32; 2]], measure: Measure, job: &Job) -> Result<Vec<f64>> {
        let mut scores = Vec::with_capacity(pairs.len());
        job.begin("scoring", pairs.len() as u64);
        self.score_each(pairs.len(), |index| pairs[index], measure, &mut scores, job)?;
        Ok(scores)
    }

    /// The scores of all pairs, with a row for each narrower word.
    pub fn score_matrix(
        &self,
        narrower: &[u32],
        broader: &[u32],
        measure: Measure,
        job: &Job,
    ) -> Result<Vec<f64>> {
        let (height, width) = (narrower.len(), broader.len());
        let mut scores = Vec::new();
        scores.try_reserve_exact(height * width).map_err(|_| {
            Error::Limit(format!("{height} x {width} scores do not fit in memory: ask for fewer"))
        })?;
        job.begin("scoring", (height * width) as u64);
        if measure.name == Name::Cosine && height.min(width) >= grid::FEWEST {
            scores.resize(height * width, 0.0);
            self.cosine_grid([narrower, broader], measure, &mut scores, job)?;
        } else if measure.name.is_settled_by_sums()
            && height > 1
            && width * 8 > self.space().words.len()
        {
            self.score_by_blocks(narrower, broader, measure, &mut scores, job)?;
        } else {
            let pair = |index| [narrower[index / width], broader[index % width]];
            self.score_each(height * width, pair, measure, &mut scores, job)?;
        }
        Ok(scores)
    }

    /// Scores against much of the vocabulary as a search does, keeping every score.
    fn score_by_blocks(
        &self,
        narrower: &[u32],
        broader: &[u32],
        measure: Measure,
        scores: &mut Vec<f64>,
        job: &Job,
    ) -> Result<()> {
        let mut candidates = broader.to_vec();
        candidates.sort_unstable();
        candidates.dedup();
        let parts = self.parts(&candidates, narrower.len(), measure, Role::Narrower, job)?;
        let work = |(matcher, by_id): &mut (Matcher, Vec<f64>), &id: &u32| {
            let query = self.profiles.of(Query::Word(id), measure)?;
            for part in &parts {
                job.check()?;
                if let Some(found) = self.block_scores(&query, part, measure, Role::Narrower) {
                    by_id[part.block.rows.clone()].copy_from_slice(&found.scores);
                    continue;
                }
                let mut held = matcher.hold(&query, Role::Narrower);
                for &id in part.candidates {
                    let row = self.profiles.of(Query::Word(id), measure)?;
                    by_id[id as usize] = held.overlap(&row).score(measure);
                }
            }
            job.advance(broader.len() as u64);
            Ok(broader.iter().map(|&id| by_id[id as usize]).collect::<Vec<_>>())
        };
        let state = || (self.matcher(measure), vec![0.0; self.space().words.len()]);
        job.ordered_with(narrower, state, work, |row| {
            scores.extend(row);
            Ok(())
        })
    }

    /// Holds one row of each pair and walks the other. Pairs that hold the same row go together.
    fn score_each(
        &self,
        count: usize,
        pair: impl Fn(usize) -> [u32; 2],
        measure: Measure,
        scores: &mut Vec<f64>,
        job: &Job,
    ) -> Result<()> {
        self.profiles.prepare(measure, job)?;
        for batch in crate::runtime::chunks(0..count, 1 << 20) {
            scores.resize(batch.end, 0.0);
            let tasks = self.tasks(&Vec::from_iter(batch.clone().map(&pair)));
            let pieces = chunks_by_cost(0..tasks.len(), TASK, |next| {
                let (held, walked) = (tasks[next].held(), tasks[next].walked);
                let is_new = next == 0 || tasks[next - 1].held() != held;
                (32 + self.profiles.length(walked)
                    + usize::from(is_new) * self.profiles.length(held)) as u64
            });
            let mut remaining = tasks.iter();
            job.ordered_with(
                pieces,
                || self.matcher(measure),
                |matcher, piece| self.score_tasks(&tasks[piece], measure, matcher),
                |found| {
                    job.advance(found.len() as u64);
                    for (&score, task) in found.iter().zip(&mut remaining) {
                        scores[batch.start + task.index as usize] = score;
                    }
                    Ok(())
                },
            )?;
        }
        Ok(())
    }

    /// The pairs as tasks, in the order of their groups.
    fn tasks(&self, pairs: &[[u32; 2]]) -> Vec<Task> {
        let rows = pairs.as_flattened().iter().max().map_or(0, |&last| last as usize + 1);
        // How many pairs have each row as the narrower word, and as the broader.
        let mut uses = vec![[0_u32; 2]; rows];
        for &[u, v] in pairs {
            uses[u as usize][0] += 1;
            uses[v as usize][1] += 1;
        }
        // Holding a row costs more than walking it, but is shared among the pairs that use it.
        let task = |(index, &[u, v]): (u32, &[u32; 2])| {
            let share = |held: u32, side: usize| (4.0 / uses[held as usize][side] as f32).min(1.5);
            let [of_u, of_v] = [u, v].map(|id| self.profiles.length(id) as f32);
            let holds_v = of_u * share(u, 0) + of_v > of_v * share(v, 1) + of_u;
            let [held, walked] = select_unpredictable(holds_v, [v, u], [u, v]);
            Task { group: 2 * held + u32::from(holds_v), walked, index }
        };
        let mut unsorted = Vec::from_iter((0..).zip(pairs).map(task));
        if pairs.len() < rows / 16 {
            // The counting sort below visits every row, however few the pairs are.
            unsorted.sort_unstable_by_key(|task| task.group);
            return unsorted;
        }
        // For many pairs a counting sort is quicker, and the other threads are waiting.
        uses.fill([0; 2]);
        let (next, mut tasks) = (uses.as_flattened_mut(), unsorted.clone());
        unsorted.iter().for_each(|task| next[task.group as usize] += 1);
        lengths_to_starts(next);
        for task in unsorted {
            tasks[next[task.group as usize] as usize] = task;
            next[task.group as usize] += 1;
        }
        tasks
    }

    fn score_tasks(
        &self,
        tasks: &[Task],
        measure: Measure,
        matcher: &mut Matcher,
    ) -> Result<Vec<f64>> {
        let mut scores = Vec::with_capacity(tasks.len());
        tasks.iter().for_each(|task| self.profiles.expect(task.walked, measure));
        let rows = tasks.iter().map(|task| self.profiles.of(Query::Word(task.walked), measure));
        let (rows, mut walked) = (rows.collect::<Result<Vec<_>>>()?, 0..);
        for group in tasks.chunk_by(|a, b| a.group == b.group) {
            let row = self.profiles.of(Query::Word(group[0].held()), measure)?;
            overlap::expect(row.cells.columns);
            let mut held = matcher.hold(&row, group[0].role());
            for index in walked.by_ref().take(group.len()) {
                let next = rows.get(index + 1).map_or(&[][..], |row| row.cells.columns);
                scores.push(held.overlap_before(&rows[index], next).score(measure));
            }
        }
        Ok(scores)
    }
}

#[derive(Clone, Copy)]
struct Task {
    /// Twice the held row, plus 1 if it is the broader word's.
    group: u32,
    walked: u32,
    /// Of the pair, in its batch.
    index: u32,
}

impl Task {
    fn held(&self) -> u32 {
        self.group / 2
    }

    fn role(&self) -> Role {
        if self.group.is_multiple_of(2) { Role::Narrower } else { Role::Broader }
    }
}
