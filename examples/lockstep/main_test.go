package main

func Example() {
	main()
	// Output:
	// peer 0 agrees on all 600 frames; it had guessed wrong: true
	// peer 1 agrees on all 600 frames; it had guessed wrong: true
}
