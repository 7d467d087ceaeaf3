//! Undo as snapshots, one for each gesture. Snapshots share what they have in common, so they are small.

use std::collections::VecDeque;

const MOST_STEPS: usize = 1000;

#[derive(Debug)]
pub struct History<T> {
    past: VecDeque<T>,
    future: Vec<T>,
    /// The state before the gesture that is under way.
    gesture: Option<T>,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { past: VecDeque::new(), future: Vec::new(), gesture: None }
    }
}

impl<T: PartialEq> History<T> {
    /// Notes that `current` is about to change.
    pub fn record(&mut self, current: T) {
        self.gesture.get_or_insert(current);
    }

    /// A gesture that ends where it began is no step.
    pub fn end_gesture(&mut self, current: &T) {
        if let Some(before) = self.gesture.take().filter(|before| before != current) {
            self.past.drain(..self.past.len().saturating_sub(MOST_STEPS - 1));
            self.past.push_back(before);
            self.future.clear();
        }
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn can_undo(&self) -> bool {
        self.is_in_gesture() || !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self, current: T) -> Option<T> {
        self.end_gesture(&current);
        let earlier = self.past.pop_back()?;
        self.future.push(current);
        Some(earlier)
    }

    pub fn redo(&mut self, current: T) -> Option<T> {
        self.end_gesture(&current);
        let later = self.future.pop()?;
        self.past.push_back(current);
        Some(later)
    }
}
