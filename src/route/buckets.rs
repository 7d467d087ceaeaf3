//! The open list of the search with costs: a ring of buckets, with a heap for what is beyond it.
//!
//! A bucket is not sorted, so a cell may be expanded again. Unlike in `queue.rs`, first in is first out: where
//! costs differ by little, thousands of cells share a bucket, and the other order would redo them without end.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const RING: u64 = 256;

/// Items by rising bucket.
#[derive(Debug)]
pub(super) struct Buckets<T> {
    ring: Vec<Vec<T>>,
    in_ring: usize,
    beyond: BinaryHeap<Reverse<(u64, T)>>,
    current: u64,
}

impl<T: Ord> Default for Buckets<T> {
    fn default() -> Self {
        Self { ring: Vec::new(), in_ring: 0, beyond: BinaryHeap::new(), current: 0 }
    }
}

impl<T: Ord> Buckets<T> {
    pub(super) fn clear(&mut self) {
        self.ring.resize_with(RING as usize, Vec::new);
        for bucket in &mut self.ring {
            bucket.clear();
        }
        self.beyond.clear();
        self.in_ring = 0;
        self.current = 0;
    }

    /// Adds `item` to `bucket`, or to the current one if that is later.
    #[inline]
    pub(super) fn push(&mut self, bucket: u64, item: T) {
        let bucket = bucket.max(self.current);
        if bucket - self.current < RING {
            self.ring[(bucket % RING) as usize].push(item);
            self.in_ring += 1;
        } else {
            self.beyond.push(Reverse((bucket, item)));
        }
    }

    /// Replaces `items` by those of the first bucket that has any, unless that is after `limit`.
    pub(super) fn take(&mut self, limit: u64, items: &mut Vec<T>) -> bool {
        if self.in_ring == 0 {
            let Some(Reverse((first, _))) = self.beyond.peek() else { return false };
            self.current = *first;
        }
        while self.current <= limit {
            while self.beyond.peek().is_some_and(|Reverse((bucket, _))| bucket - self.current < RING)
                && let Some(Reverse((bucket, item))) = self.beyond.pop()
            {
                self.push(bucket, item);
            }
            let bucket = &mut self.ring[(self.current % RING) as usize];
            if !bucket.is_empty() {
                items.clear();
                std::mem::swap(items, bucket);
                self.in_ring -= items.len();
                return true;
            }
            self.current += 1;
        }
        false
    }
}
