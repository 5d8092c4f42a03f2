//! Clustering one word's context vectors, and choosing how many senses they make.
//!
//! Spherical k-means alone cuts a dominant sense in two before it finds a rare one. So it is asked
//! for too many clusters, and those that are alike are then merged.

use faer::{MatMut, MatRef};

use super::Options;
use crate::Result;
use crate::dense::table::multiply;
use crate::dense::vector::{add_scaled, normalize, rough_dot};
use crate::runtime::{Job, cpu};

/// How many clusters k-means starts with, and the fewest occurrences that each should have.
const FIRST_CLUSTERS: usize = 12;
const SMALLEST: usize = 8;
/// Rounds of k-means before and after merging.
const ROUNDS: (usize, usize) = (8, 3);

pub(super) struct Cluster {
    pub sum: Vec<f32>,
    /// The places of its points.
    pub members: Vec<usize>,
}

impl Cluster {
    pub fn centroid(&self) -> Vec<f32> {
        let mut centroid = self.sum.clone();
        normalize(&mut centroid);
        centroid
    }

    /// The cosine of the two means, corrected for noise: a point's product with itself is left out
    /// of their lengths, or small clusters would always look unlike each other.
    fn likeness(&self, other: &Self) -> f32 {
        let square = |cluster: &Self| {
            let size = cluster.members.len() as f32;
            (rough_dot(&cluster.sum, &cluster.sum) - size).max(0.1 * size) * size
                / (size - 1.0).max(1.0)
        };
        rough_dot(&self.sum, &other.sum) / (square(self) * square(other)).sqrt()
    }
}

/// The senses of these unit vectors, the largest first. There is one even if there is no point.
pub(super) fn senses(
    points: &[f32],
    dim: usize,
    options: &Options,
    job: &Job,
) -> Result<Vec<Cluster>> {
    let count = points.len() / dim;
    if count == 0 {
        return Ok(vec![Cluster { sum: vec![0.0; dim], members: Vec::new() }]);
    }
    let most = options.senses.unwrap_or(options.max_senses);
    let first = (count / SMALLEST).min(FIRST_CLUSTERS.max(3 * most / 2));
    let first = first.max(options.senses.unwrap_or(1)).min(count);
    // Points are in the order of the text, so evenly spaced ones come from different documents.
    let seeds =
        (0..first).flat_map(|seed| &points[(2 * seed + 1) * count / (2 * first) * dim..][..dim]);
    let mut clusters = k_means(points, dim, seeds.copied().collect(), ROUNDS.0, job)?;

    let least = SMALLEST.max((options.min_share * count as f32).ceil() as usize);
    while clusters.len() > options.senses.unwrap_or(1) {
        let Some((kept, gone)) = next_merge(&clusters, least, options) else { break };
        let gone = clusters.remove(gone);
        add_scaled(&mut clusters[kept].sum, 1.0, &gone.sum);
        clusters[kept].members.extend(gone.members);
    }
    let centroids = clusters.iter().flat_map(Cluster::centroid).collect();
    let mut clusters = k_means(points, dim, centroids, ROUNDS.1, job)?;
    clusters.sort_by_key(|cluster| std::cmp::Reverse(cluster.members.len()));
    Ok(clusters)
}

/// The most alike pair while there are too many senses or it is too alike, and then the most alike
/// pair that has a cluster of fewer than `least` points.
fn next_merge(clusters: &[Cluster], least: usize, options: &Options) -> Option<(usize, usize)> {
    let pairs = (0..clusters.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let pairs: Vec<_> = pairs.map(|(a, b)| (clusters[a].likeness(&clusters[b]), a, b)).collect();
    let small = |cluster: usize| clusters[cluster].members.len() < least;
    let large = (0..clusters.len()).filter(|&cluster| !small(cluster)).count();
    let crowded = large > options.senses.unwrap_or(options.max_senses);
    let due = |&(likeness, a, b): &(f32, usize, usize)| {
        let alike = options.senses.is_none() && likeness > options.merge_above;
        crowded || alike || small(a) || small(b)
    };
    pairs.into_iter().filter(due).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, a, b)| (a, b))
}

/// Spherical k-means from these centroids. Clusters that lose all their points are dropped.
fn k_means(
    points: &[f32],
    dim: usize,
    mut centroids: Vec<f32>,
    rounds: usize,
    job: &Job,
) -> Result<Vec<Cluster>> {
    let (count, mut clusters) = (points.len() / dim, Vec::new());
    for _ in 0..rounds {
        job.check()?;
        let k = centroids.len() / dim;
        let mut cosines = vec![0.0; count * k];
        multiply(
            MatMut::from_row_major_slice_mut(&mut cosines, count, k),
            MatRef::from_row_major_slice(points, count, dim),
            MatRef::from_row_major_slice(&centroids, k, dim).transpose(),
        );
        clusters = (0..k).map(|_| Cluster { sum: vec![0.0; dim], members: Vec::new() }).collect();
        cpu::vectorized(
            #[inline(always)]
            || {
                for (place, (point, cosines)) in
                    points.chunks(dim).zip(cosines.chunks(k)).enumerate()
                {
                    let nearest = &mut clusters[largest(cosines)];
                    add_scaled(&mut nearest.sum, 1.0, point);
                    nearest.members.push(place);
                }
            },
        );
        clusters.retain(|cluster| !cluster.members.is_empty());
        let moved: Vec<_> = clusters.iter().flat_map(Cluster::centroid).collect();
        if moved == centroids {
            break;
        }
        centroids = moved;
    }
    Ok(clusters)
}

/// The place of the first largest value.
#[inline(always)]
pub(super) fn largest(values: &[f32]) -> usize {
    (0..values.len()).fold(0, |best, place| if values[place] > values[best] { place } else { best })
}
