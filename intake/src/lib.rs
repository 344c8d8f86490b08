//! From named files to streams of evidence. It opens no file itself, so that a browser can use it too.
