//! editors.
