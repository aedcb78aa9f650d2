//! Duelist brains as Bevy assets and components.
