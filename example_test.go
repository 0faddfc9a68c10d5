package archie_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"archie"
)

// sample returns an Archive whose one session is examples/shop.jsonl. For a person's own sessions, use archie.New.
func sample() (a *archie.Archive, remove func()) {
	home, err := os.MkdirTemp("", "archie-example")
	if err == nil {
		err = os.CopyFS(filepath.Join(home, ".claude", "projects", "shop"), os.DirFS("examples"))
	}
	if err != nil {
		log.Fatal(err)
	}
	return &archie.Archive{Home: home}, func() { _ = os.RemoveAll(home) }
}

func ExampleReadAsks() {
	transcript, err := os.Open("examples/shop.jsonl")
	if err != nil {
		log.Fatal(err)
	}
	asks, err := archie.ReadAsks(context.Background(), transcript)
	if err != nil {
		log.Fatal(err)
	}
	for _, ask := range asks[:2] {
		fmt.Printf("line %d, %s: %s\n", ask.Pointer.Sequence, ask.Status, ask.Question)
	}
	// Output:
	// line 28, no_reply_yet: But first: why is the search page so slow?
	// line 27, flagged_back_to_user: Can we sell gift cards?
}

func ExampleArchive_Recall() {
	a, remove := sample()
	defer remove()

	found, err := a.Recall(context.Background(), archie.RecallQuery{Words: "is VAT included", Scope: archie.Everywhere, Limit: 1})
	if err != nil {
		log.Panic(err)
	}
	for _, match := range found.Matches {
		fmt.Println(match.Question)
		fmt.Println(match.AnswerExcerpt)
	}
	// Output:
	// Is VAT included in the listed prices?
	// Yes, listed prices include VAT at 21%, set as `VAT` in `src/pricing.ts`.
}

// An ask points to its answer, and Show gives that whole.
func ExampleArchive_Show() {
	a, remove := sample()
	defer remove()

	answer, err := a.Show(context.Background(), archie.ShowQuery{Selector: archie.Selector{Last: true}, Seq: 25})
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(answer.Asks[0].Question)
	fmt.Println(answer.Messages[0].Text)
	// Output:
	// Does the end-to-end suite still pass?
	// Yes, the end-to-end suite passes: 64 tests in 3 min 10 s.
}

func ExampleArchive_Waiting() {
	a, remove := sample()
	defer remove()

	waiting, err := a.Waiting(context.Background(), archie.WaitingQuery{})
	if err != nil {
		log.Panic(err)
	}
	for _, ask := range waiting.Asks {
		fmt.Printf("%s, %s: %s\n", ask.Repo, ask.Reason, ask.Question)
	}
	// Output: shop, interrupted: But first: why is the search page so slow?
}

func ExampleArchive_Forget() {
	a, remove := sample()
	defer remove()

	_, err := a.Forget(context.Background(), archie.ForgetQuery{Repo: "shop"}, func(about *archie.Forget) error {
		fmt.Println("Sessions to forget:", len(about.Sessions))
		return nil // an error here would keep them
	})
	if err != nil {
		log.Panic(err)
	}
	// Output: Sessions to forget: 1
}
