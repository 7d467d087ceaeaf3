//! Remembering one result until its inputs change.

use std::sync::Arc;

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

    /// The value that was made last, whatever its key.
    pub(crate) fn last(&self) -> Option<&V> {
        self.0.as_ref().map(|(_, value)| value)
    }

    /// Like [`Cache::get`], for work that may be interrupted. An error is not remembered.
    pub(crate) fn try_get<E>(&mut self, key: K, make: impl FnOnce() -> Result<V, E>) -> Result<&mut V, E> {
        let entry = match self.0.take().filter(|(last, _)| *last == key) {
            Some(entry) => entry,
            None => (key, make()?),
        };
        Ok(&mut self.0.insert(entry).1)
    }
}

/// A shared value as part of a cache key: equal only to itself, which takes no time to check.
#[derive(Debug)]
pub(crate) struct Identity<T: ?Sized>(Arc<T>);

impl<T: ?Sized> Identity<T> {
    pub(crate) fn of(value: &Arc<T>) -> Self {
        Self(Arc::clone(value))
    }
}

impl<T: ?Sized> PartialEq for Identity<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
