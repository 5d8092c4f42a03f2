//! How much memory this process may still take.

use std::fs::read_to_string;
use std::path::Path;

/// What the machine has available, or less under a container's, Slurm's or systemd's limit.
pub(super) fn free_memory() -> usize {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // No running system has nothing available: 0 means that it could not tell.
    let available = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let allowed = room_in_groups(&groups, Path::new("/sys/fs/cgroup"));
    available.unwrap_or(system.total_memory() / 2).min(allowed.unwrap_or(u64::MAX)) as usize
}

/// The least room in the process's control groups and their ancestors, of version 2 or 1.
///
/// A group's page cache gives way to new memory, so only its anonymous memory counts as taken.
fn room_in_groups(groups: &str, root: &Path) -> Option<u64> {
    let room_in_line = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (root, limits, taken) = match controllers {
            "" => (root.to_owned(), &["memory.max", "memory.high"][..], "anon "),
            "memory" => (root.join("memory"), &["memory.limit_in_bytes"][..], "total_rss "),
            _ => return None,
        };
        let room = |group: &Path| {
            let read = |name: &str| read_to_string(root.join(group).join(name)).ok();
            let limit: u64 =
                limits.iter().filter_map(|name| read(name)?.trim().parse().ok()).min()?;
            let usage = read("memory.stat").unwrap_or_default();
            let taken = usage.lines().find_map(|line| line.strip_prefix(taken)?.parse().ok());
            Some(limit.saturating_sub(taken.unwrap_or(0)))
        };
        Path::new(group).ancestors().filter_map(room).min()
    };
    groups.lines().filter_map(room_in_line).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_group_above_the_process_decides() {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("slurm/memory.max", "9000\n"),
            ("slurm/job/memory.max", "1000\n"),
            ("slurm/job/memory.stat", "file 600\nanon 300\n"),
            ("slurm/job/step/memory.max", "max\n"),
            ("memory/memory.limit_in_bytes", "500\n"),
            ("memory/memory.stat", "rss 1\ntotal_rss 100\n"),
        ] {
            let file = root.path().join(file);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, text).unwrap();
        }
        let room = |groups| room_in_groups(groups, root.path());
        assert_eq!(room("0::/slurm/job/step\n"), Some(700));
        // A container sees its own group as the root, under the name that it has outside.
        assert_eq!(room("5:cpu:/\n4:memory:/docker/abc\n0::/\n"), Some(400));
        assert_eq!(room("0::/user\n"), None);
    }
}
