//! A web server for one test.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};

/// Gives the site's address, and each request as it comes. An empty answer is never sent.
pub fn server<A: AsRef<[u8]>>(
    answer: impl Fn(&str) -> A + Send + 'static,
) -> (String, Receiver<String>) {
    let (listener, (sender, requests)) = (TcpListener::bind("127.0.0.1:0").unwrap(), channel());
    let url = format!("http://{}/kb", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let mut waiting = Vec::new();
        for mut stream in listener.incoming().flatten() {
            let request: Vec<_> = BufReader::new(&stream)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect();
            let request = request.join("\n").to_lowercase();
            let _ = (sender.send(request.clone()), stream.write_all(answer(&request).as_ref()));
            waiting.push(stream);
        }
    });
    (url, requests)
}
