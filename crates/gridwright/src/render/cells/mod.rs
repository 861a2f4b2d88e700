//! A scene as coloured characters.
