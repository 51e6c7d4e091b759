//! How much memory a solver may take, and sizes as text.

use std::path::Path;

use crate::text::{fold, quote};

const UNITS: [(&str, u64); 4] = [("TB", 1_000_000_000_000), ("GB", GB), ("MB", 1_000_000), ("kB", 1000)];
const GB: u64 = 1_000_000_000;

/// The highest default limit, and the default on a system that does not say what it has.
const HIGHEST_DEFAULT: u64 = 8 * GB;
const BLIND_DEFAULT: u64 = 2 * GB;

/// The address space that the allocator and the stack of one thread reserve.
const RESERVED_PER_THREAD: u64 = 70_000_000;

/// Reads a file of the system, if it is there.
type Read<'a> = &'a dyn Fn(&Path) -> Option<String>;

/// The limit in force: the one asked for or the default, and never so much that the system would swap or kill.
pub(super) fn limit(asked: Option<u64>, threads: usize) -> u64 {
    limit_under(asked, threads, &|path| std::fs::read_to_string(path).ok())
}

fn limit_under(asked: Option<u64>, threads: usize, read: Read<'_>) -> u64 {
    let free = figure(read, "/proc/meminfo", "MemAvailable:").map(|kib| kib * 1024);
    let wanted = asked.unwrap_or(free.map_or(BLIND_DEFAULT, |free| HIGHEST_DEFAULT.min(free / 2)));
    let reserved = RESERVED_PER_THREAD * (threads as u64 + 1);
    let ulimits = ["Max address space", "Max data size"].map(|label| figure(read, "/proc/self/limits", label));
    let ulimits = ulimits.into_iter().flatten().map(|bytes| bytes.saturating_sub(reserved).max(bytes / 8));
    free.into_iter().chain(ulimits).chain(room_in_groups(read)).map(|room| room / 10 * 9).fold(wanted, u64::min)
}

/// The number that follows a label in a file.
fn figure(read: Read<'_>, path: impl AsRef<Path>, label: &str) -> Option<u64> {
    read(path.as_ref())?.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

/// What is left in each control group that holds this process, as in a container.
fn room_in_groups(read: Read<'_>) -> Vec<u64> {
    let mut room = Vec::new();
    for line in read(Path::new("/proc/self/cgroup")).unwrap_or_default().lines() {
        let (root, group, limit, used) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", group, "memory.max", "anon "),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes", "total_rss "),
            _ => continue,
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors().map(|group| Path::new(root).join(group)) {
            let used = figure(read, group.join("memory.stat"), used).unwrap_or(0);
            room.extend(figure(read, group.join(limit), "").map(|limit| limit.saturating_sub(used)));
        }
    }
    room
}

/// Makes room in a large vector, a sixteenth at a time: doubling would reserve far past the limit.
#[inline]
pub(super) fn make_room<T>(vector: &mut Vec<T>, more: usize) {
    if vector.capacity() - vector.len() < more {
        vector.reserve_exact(more + vector.len() / 16);
    }
}

/// Reads a size such as `500MB`, `1.5G` or `2GiB`, in bytes.
pub(crate) fn read_size(text: &str) -> Result<u64, String> {
    let folded = fold(text);
    let (number, unit) = folded.split_at(folded.find(char::is_alphabetic).unwrap_or(folded.len()));
    let (prefix, base) = unit.strip_suffix("ib").map_or((unit.strip_suffix('b').unwrap_or(unit), 1000), |p| (p, 1024));
    let scale = ["k", "m", "g", "t"].into_iter().zip(1..).find(|&(known, _)| known == prefix);
    let bytes = number.trim().parse().ok().zip(scale).map(|(n, (_, power)): (f64, _)| n * f64::from(base).powi(power));
    let bytes = bytes.filter(|&bytes| bytes >= 1.0).map(|bytes| bytes as u64);
    bytes.ok_or_else(|| format!("{} is not a size like `500MB` or `2GB`", quote(text)))
}

/// A size to a tenth of its unit: `1.5 GB`.
pub(crate) fn write_size(bytes: u64) -> String {
    let (unit, scale) = UNITS.into_iter().find(|&(_, scale)| bytes >= scale).unwrap_or(("bytes", 1));
    format!("{} {unit}", (10.0 * bytes as f64 / scale as f64).round() / 10.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_need_a_unit() {
        assert_eq!(["500MB", " 1.5 g", "2KiB"].map(read_size), [Ok(500_000_000), Ok(1_500_000_000), Ok(2048)]);
        for text in ["", "8", "GB", "0GB", "-1GB", "1e3MB", "infGB", "2 pints"] {
            assert!(read_size(text).is_err(), "{text}");
        }
        assert_eq!([12, 1_540_000, 8 * GB].map(write_size), ["12 bytes", "1.5 MB", "8 GB"]);
    }

    #[test]
    fn the_tightest_of_the_systems_limits_counts() {
        let files = [
            ("/proc/meminfo", "MemTotal: 9000000 kB\nMemAvailable:    8000000 kB\n"),
            ("/proc/self/limits", "Max data size   unlimited  unlimited\nMax address space  7140000000  unlimited\n"),
            ("/proc/self/cgroup", "0::/jobs/ours\n"),
            ("/sys/fs/cgroup/jobs/ours/memory.max", "max\n"),
            ("/sys/fs/cgroup/jobs/memory.max", "5000000000\n"),
            ("/sys/fs/cgroup/jobs/memory.stat", "anon 1000000000\nfile 3000000000\n"),
        ];
        let under = |asked, count: usize| {
            let read = |path: &Path| {
                files[..count].iter().find(|file| path == Path::new(file.0)).map(|file| file.1.to_owned())
            };
            limit_under(asked, 1, &read) / 1_000_000
        };
        assert_eq!([0, 1, 4, 6].map(|count| under(None, count)), [2000, 4096, 4096, 3600]);
        assert_eq!([0, 1, 4, 6].map(|count| under(Some(9 * GB), count)), [9000, 7372, 6300, 3600]);
    }
}
