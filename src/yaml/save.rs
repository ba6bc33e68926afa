//! Writing a user's file, so that neither a crash nor a second writer can lose any of it.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use serde::Serialize;
use tempfile::TempPath;

use super::{Document, printable, to_text};
use crate::Error;

/// Waits for any other writer of `path`, and keeps them waiting until it is dropped.
pub(crate) fn lock(path: &Path) -> Result<File, Error> {
    let locked = || {
        let file = File::create(
            folder_for(path)?.join(format!(".{}.lock", path.file_name().unwrap_or_default().display())),
        )?;
        file.lock().map(|()| file)
    };
    locked().map_err(|cause| unwritable(path, &cause))
}

/// Replaces the file in one step. It refuses to write what could not be read back.
pub(crate) fn save(path: &Path, value: &impl Serialize) -> Result<(), Error> {
    let text = to_text(value)?;
    Document::new(&path.display().to_string(), &text)
        .map_err(|error| error.fix("Nothing was saved. Move that file aside to begin a new one."))?;
    let written = || {
        let mut draft = tempfile::NamedTempFile::new_in(folder_for(path)?)?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        put_in_place(draft.into_temp_path(), path)
    };
    written().map_err(|cause| unwritable(path, &cause))
}

/// Windows will not replace a file that is open, and a running watch looks at this one five times a second.
fn put_in_place(mut draft: TempPath, path: &Path) -> io::Result<()> {
    for _ in 0..100 {
        match draft.persist(path) {
            Err(failed) if cfg!(windows) && failed.error.kind() == io::ErrorKind::PermissionDenied => {
                draft = failed.path
            }
            done => return Ok(done?),
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    Ok(draft.persist(path)?)
}

fn folder_for(path: &Path) -> io::Result<&Path> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder).map(|()| folder)
}

fn unwritable(path: &Path, cause: &io::Error) -> Error {
    Error::new(format!("Cannot write {}: {cause}", printable(&path.display().to_string())))
        .fix("Check that you may write to that folder, and that no editor has the file locked.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_saved_though_a_reader_has_it_open_for_a_moment() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.yaml");
        save(&path, &["old"]).unwrap();
        let reader = File::open(&path).unwrap();
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(50));
            drop(reader);
        });
        save(&path, &["new"]).unwrap();
        assert!(std::fs::read_to_string(&path).unwrap().contains("new"));
    }
}
