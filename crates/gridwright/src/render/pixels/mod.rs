//! A scene as pixels.
