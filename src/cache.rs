//! Remembering one result until its inputs change.

/// The last value that was made, with the key that it was made from.
#[derive(Debug)]
pub(crate) struct Cache<K, V>(Option<(K, V)>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Cache<K, V> {
    /// The value for `key`, made only if the last key was another.
    pub(crate) fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        self.0.take_if(|(last, _)| *last != key);
        &mut self.0.get_or_insert_with(|| (key, make())).1
    }
}
