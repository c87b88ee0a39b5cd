//go:build race

package utility_test

const raceDetector = true
