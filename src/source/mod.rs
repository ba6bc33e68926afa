//! Finding logs, reading them, and following one as it grows. Knows nothing of chat.
