//! The look of the window, and the controls that its tabs share.

mod icon;
pub(crate) mod options;
mod status;
pub(crate) mod theme;
mod timeline;
mod widgets;

pub(crate) use icon::Icon;
pub(crate) use status::StatusBar;
pub(crate) use timeline::Timeline;
pub(crate) use widgets::*;
