//! The open list: a ring of buckets, which takes constant time where a binary heap takes logarithmic.
//!
//! A bucket is not sorted. The search makes up for that by expanding a node again if it finds a cheaper
//! path there, and by finishing the goal's bucket before it answers.

/// Buckets in the ring: more than a single move on the largest map, in half cells, can raise an estimate by.
const BUCKETS: usize = 1 << 16;
const END: u32 = u32::MAX;

/// Items, numbered as they come, by rising bucket; within a bucket, last in is first out.
#[derive(Debug, Default)]
pub(super) struct Queue {
    /// The newest item of each bucket that `occupied` marks.
    heads: Vec<u32>,
    occupied: Vec<u64>,
    /// For each item, the one before it in its bucket.
    before: Vec<u32>,
    first: usize,
    last: usize,
}

impl Queue {
    /// Empties the queue, to start again from `bucket`.
    pub(super) fn restart(&mut self, bucket: usize) {
        if self.heads.is_empty() {
            self.heads = vec![0; BUCKETS];
            self.occupied = vec![0; BUCKETS / 64];
        }
        for word in self.first / 64..=self.last / 64 {
            self.occupied[word % (BUCKETS / 64)] = 0;
        }
        self.before.clear();
        self.first = bucket;
        self.last = bucket;
    }

    /// Adds the next item to a bucket that is not before the one last popped from.
    #[inline]
    pub(super) fn push(&mut self, bucket: usize) {
        debug_assert!(bucket - self.first < BUCKETS - 64);
        self.last = self.last.max(bucket);
        let slot = bucket % BUCKETS;
        let word = &mut self.occupied[slot / 64];
        let head = &mut self.heads[slot];
        let before = std::hint::select_unpredictable(*word >> (slot % 64) & 1 == 1, *head, END);
        *word |= 1 << (slot % 64);
        *head = self.before.len() as u32;
        self.before.push(before);
    }

    /// Takes up to `max_items` items from the first bucket that has any, unless that is after `limit`.
    #[inline]
    pub(super) fn pop(&mut self, limit: usize, max_items: usize, mut take: impl FnMut(u32)) -> bool {
        let mut bucket = self.first;
        loop {
            let ahead = self.occupied[bucket % BUCKETS / 64] >> (bucket % 64);
            bucket = if ahead == 0 { (bucket | 63) + 1 } else { bucket + ahead.trailing_zeros() as usize };
            if bucket > self.last.min(limit) {
                return false;
            } else if ahead != 0 {
                break;
            }
        }
        self.first = bucket;
        let slot = bucket % BUCKETS;
        let head = &mut self.heads[slot];
        for _ in 0..max_items {
            take(*head);
            *head = self.before[*head as usize];
            if *head == END {
                self.occupied[slot / 64] ^= 1 << (slot % 64);
                break;
            }
        }
        true
    }
}
