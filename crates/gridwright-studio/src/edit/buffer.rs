//! One level in its two forms, the text and the draft, with undo.
//!
//! Either form can be edited. The other catches up in the background, since that takes a while on a large map.

use std::collections::VecDeque;
use std::sync::Arc;

use eframe::egui::Context;
use gridwright::games::registry;
use gridwright::{Error, Level, Result};
use gridwright_core::level::Document;

use crate::worker::{FRAME_WAIT, Worker};

/// The oldest undo steps are forgotten once all of them together have this much text.
const MAX_UNDO_BYTES: usize = 32 << 20;

/// The form that holds the newest edit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Newest {
    Both,
    Text,
    Draft,
}

#[derive(Clone)]
pub(crate) struct Revision {
    pub(crate) text: Arc<str>,
    /// While the text cannot be read, the last document that could.
    pub(crate) document: Option<Arc<Document>>,
    pub(crate) newest: Newest,
}

impl Revision {
    /// The text with every edit in it.
    pub(crate) fn latest_text(&self) -> Arc<str> {
        match &self.document {
            Some(document) if self.newest == Newest::Draft => document.revise(&self.text).into(),
            _ => self.text.clone(),
        }
    }

    fn synced(mut self) -> (Self, Result<Level>) {
        self.text = self.latest_text();
        if self.newest == Newest::Text {
            match Document::parse(&self.text, &registry()) {
                Ok(document) => self.document = Some(Arc::new(document)),
                Err(error) => return (self.clone(), Level::from_toml(&self.text).and(Err(error))),
            }
        }
        let level = Level::from_toml(&self.text);
        (Self { newest: Newest::Both, ..self }, level)
    }
}

pub(crate) struct Buffer {
    now: Revision,
    /// What the newest text that has been read gave.
    level: Result<Level>,
    undone: Vec<Revision>,
    earlier: VecDeque<Revision>,
    reader: Worker<(Revision, Result<Level>)>,
}

impl Buffer {
    pub(crate) fn new(ctx: &Context, text: Arc<str>) -> Self {
        let mut buffer = Self {
            now: Revision { text, document: None, newest: Newest::Text },
            level: Err(Error::input("the level is being read")),
            undone: Vec::new(),
            earlier: VecDeque::new(),
            reader: Worker::new(ctx),
        };
        buffer.read();
        buffer
    }

    pub(crate) fn now(&self) -> &Revision {
        &self.now
    }

    pub(crate) fn document(&self) -> Option<&Arc<Document>> {
        self.now.document.as_ref()
    }

    /// The document, unless the text holds edits that it lacks.
    pub(crate) fn paintable(&self) -> Option<&Arc<Document>> {
        self.document().filter(|_| self.now.newest != Newest::Text)
    }

    /// The level or its problems, once the newest edit has been read.
    pub(crate) fn level(&self) -> Option<&Result<Level>> {
        (!self.reader.is_busy()).then_some(&self.level)
    }

    /// Begins an undo step.
    pub(crate) fn checkpoint(&mut self) {
        self.undone.clear();
        self.earlier.push_back(self.now.clone());
        let mut bytes: usize = self.earlier.iter().map(|revision| revision.text.len()).sum();
        while bytes > MAX_UNDO_BYTES && self.earlier.len() > 8 {
            bytes -= self.earlier.pop_front().map_or(0, |oldest| oldest.text.len());
        }
    }

    pub(crate) fn set_text(&mut self, text: Arc<str>) {
        (self.now.text, self.now.newest) = (text, Newest::Text);
        self.read();
    }

    pub(crate) fn set_document(&mut self, document: Document) {
        (self.now.document, self.now.newest) = (Some(Arc::new(document)), Newest::Draft);
        self.read();
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(crate) fn undo(&mut self) {
        if let Some(revision) = self.earlier.pop_back() {
            self.undone.push(std::mem::replace(&mut self.now, revision));
            self.read();
        }
    }

    pub(crate) fn redo(&mut self) {
        if let Some(revision) = self.undone.pop() {
            self.earlier.push_back(std::mem::replace(&mut self.now, revision));
            self.read();
        }
    }

    fn read(&mut self) {
        let revision = self.now.clone();
        self.reader.submit(move |_| Ok(revision.synced()));
    }

    /// Returns whether the two forms have just caught up with each other.
    pub(crate) fn poll(&mut self) -> bool {
        match self.reader.wait(FRAME_WAIT) {
            Some(Ok((revision, level))) => (self.now, self.level) = (revision, level),
            Some(Err(error)) => self.level = Err(error),
            None => return false,
        }
        true
    }
}
