//! The open list: a ring of buckets, which takes constant time where a binary heap takes logarithmic.
//!
//! A bucket is not sorted. The search makes up for that by expanding a node again if it finds a cheaper
//! way there, and by finishing the goal's bucket before it answers.

/// Buckets in the ring: more than a single move on the largest map can raise an estimate by.
const BUCKETS: usize = 1 << 17;
const END: u32 = u32::MAX;

/// Items by rising bucket; within a bucket, last in is first out.
#[derive(Debug, Default)]
pub(super) struct Queue {
    /// The newest entry of each bucket that `occupied` marks.
    heads: Vec<u32>,
    occupied: Vec<u64>,
    /// An item, and the entry before it in its bucket.
    entries: Vec<(u32, u32)>,
    first: usize,
    last: usize,
}

impl Queue {
    /// Empties the queue, to start again from `bucket`.
    pub(super) fn restart(&mut self, bucket: usize) {
        if self.heads.is_empty() {
            (self.heads, self.occupied) = (vec![0; BUCKETS], vec![0; BUCKETS / 64]);
        }
        for word in self.first / 64..=self.last / 64 {
            self.occupied[word % (BUCKETS / 64)] = 0;
        }
        self.entries.clear();
        (self.first, self.last) = (bucket, bucket);
    }

    /// Adds `item` to a bucket that is not before the one last popped from.
    #[inline]
    pub(super) fn push(&mut self, bucket: usize, item: u32) {
        debug_assert!(bucket - self.first < BUCKETS - 64);
        self.last = self.last.max(bucket);
        let slot = bucket % BUCKETS;
        let (word, head) = (&mut self.occupied[slot / 64], &mut self.heads[slot]);
        let before = if *word >> (slot % 64) & 1 == 1 { *head } else { END };
        *word |= 1 << (slot % 64);
        *head = self.entries.len() as u32;
        self.entries.push((item, before));
    }

    /// Takes an item from the first bucket that has one, unless that is after `limit`.
    #[inline]
    pub(super) fn pop(&mut self, limit: usize) -> Option<u32> {
        let mut bucket = self.first;
        loop {
            let ahead = self.occupied[bucket % BUCKETS / 64] >> (bucket % 64);
            bucket = if ahead == 0 { (bucket | 63) + 1 } else { bucket + ahead.trailing_zeros() as usize };
            if bucket > self.last.min(limit) {
                return None;
            } else if ahead != 0 {
                break;
            }
        }
        self.first = bucket;
        let slot = bucket % BUCKETS;
        let (item, before) = self.entries[self.heads[slot] as usize];
        self.heads[slot] = before;
        self.occupied[slot / 64] ^= u64::from(before == END) << (slot % 64);
        Some(item)
    }
}
