//! The WebAssembly half of lifegif in a browser. `page/engine.js` is the other.
//!
//! JavaScript writes a [`message`] into memory that this side owns, and reads the reply from there. So
//! no pointer is ever followed here.

// Exporting a name counts as unsafe, since it could clash with another. These two clash with none.
#![allow(unsafe_code)]

mod calls;
mod catalog;
mod failure;
mod job;
mod message;
mod preview;

use std::cell::RefCell;

use self::message::Message;

thread_local! {
    /// The request, and then its reply.
    static MAILBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request of so many bytes, and returns where it goes.
#[unsafe(no_mangle)]
pub extern "C" fn lifegif_reserve(length: usize) -> *mut u8 {
    MAILBOX.with_borrow_mut(|mailbox| {
        *mailbox = vec![0; length];
        mailbox.as_mut_ptr()
    })
}

/// Answers the request, and returns where the reply is. It stays there until the next request.
#[unsafe(no_mangle)]
pub extern "C" fn lifegif_answer() -> *const u8 {
    let request = Message::from_bytes(&MAILBOX.take()).unwrap_or_default();
    let reply = calls::answer(request).unwrap_or_else(|failure| failure.into_reply());

    MAILBOX.with_borrow_mut(|mailbox| {
        *mailbox = reply.into_bytes();
        mailbox.as_ptr()
    })
}
