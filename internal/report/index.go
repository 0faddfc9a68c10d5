package report

// Index describes the index.
type Index struct {
	Path      string   `json:"path"`
	Bytes     int64    `json:"bytes"`
	Format    int      `json:"format"` // 0 where there is no index yet
	Sessions  int      `json:"sessions"`
	Gone      int      `json:"gone"`
	Forgotten int      `json:"forgotten"`
	Asks      int      `json:"asks"`
	Messages  int      `json:"messages"`
	Excluded  []string `json:"excluded,omitempty"` // the repositories that were forgotten
}

// Scan is what a scan read, and the index after it.
type Scan struct {
	Receipt Receipt `json:"receipt"`
	Read    int     `json:"read"`
	Failed  int     `json:"failed"`
	Index   Index   `json:"index"`
}

// Forget is what is about to be forgotten, or was.
type Forget struct {
	Receipt  Receipt  `json:"receipt"`
	Sessions []string `json:"sessions"`
	Gone     int      `json:"gone"` // how many of them have no transcript to be read again
	Asks     int      `json:"asks"`
	Repo     string   `json:"repo,omitempty"` // whose later sessions stay out too
	Forks    []string `json:"forks"`          // other sessions that hold some of the same asks
}

// Dismiss is the asks that were closed by hand, or opened again, as they now stand.
type Dismiss struct {
	Receipt Receipt `json:"receipt"`
	Undo    bool    `json:"undo"`
	Asks    []Ask   `json:"asks"`
}

// With returns a report, which may be nil, with the asks of another added. Its receipt then names no one session.
func (r *Dismiss) With(other *Dismiss) *Dismiss {
	for i := range other.Asks {
		other.Asks[i].Handle = other.Receipt.Handle
	}
	if r == nil {
		return other
	}
	receipt := Receipt{
		GeneratedAt: r.Receipt.GeneratedAt, Method: r.Receipt.Method, NoModel: true, Redacted: true,
		ElapsedMS: r.Receipt.ElapsedMS + other.Receipt.ElapsedMS, Warnings: append(r.Receipt.Warnings, other.Receipt.Warnings...),
	}
	return &Dismiss{receipt, r.Undo, append(r.Asks, other.Asks...)}
}
