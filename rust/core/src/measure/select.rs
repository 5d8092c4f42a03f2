//! A smaller space: some of the contexts, or each row's strongest.

use serde_json::Value;

use crate::Result;
use crate::runtime::Job;
use crate::space::Space;
use crate::storage::{Rows, SparseWriter, keep_largest};

/// Keeps the distinct `columns`, in the order given, and of those each row's `strongest`.
pub fn select(
    space: &Space,
    columns: Option<&[u32]>,
    strongest: Option<usize>,
    settings: Value,
    job: &Job,
) -> Result<Space> {
    let pattern = &space.matrix.pattern;
    let contexts = columns.map_or_else(|| space.contexts.clone(), |ids| space.contexts.subset(ids));
    let mut renumbered: Vec<_> =
        (0..pattern.width as u32).map(|column| columns.is_none().then_some(column)).collect();
    for (new, &old) in (0..).zip(columns.unwrap_or_default()) {
        renumbered[old as usize] = Some(new);
    }
    let mut writer = SparseWriter::new(pattern.cells(), job)?;
    job.begin("selecting contexts", pattern.height() as u64);
    let work = |cells: &mut Vec<(u32, f32)>, block: std::ops::Range<usize>| {
        let mut rows = Rows::with_capacity(0);
        job.advance(block.len() as u64);
        for row in block {
            let kept = |(old, weight)| Some((renumbered[old as usize]?, weight));
            cells.clear();
            cells.extend(space.matrix.row(row)?.cells().filter_map(kept));
            keep_largest(cells, strongest.unwrap_or(usize::MAX));
            cells.iter().for_each(|&(column, weight)| rows.push(column, weight));
            rows.end_row();
        }
        Ok(rows)
    };
    job.ordered_with(pattern.blocks(1 << 18), Vec::new, work, |rows| writer.append(rows))?;
    let matrix = writer.finish(contexts.len());
    Space::new(space.words.clone(), contexts, matrix, settings)
}
