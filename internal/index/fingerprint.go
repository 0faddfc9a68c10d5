package index

// fingerprint is a hash of the code that decides what is stored of a transcript.
const fingerprint = "0"
