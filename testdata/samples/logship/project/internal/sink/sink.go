// Package sink stores log lines.
package sink

import (
	"fmt"
	"os"
	"sync"
)

// Sink is where lines end up.
type Sink interface {
	Write(line string) error
}

// FileSink appends to one file.
type FileSink struct {
	mu   sync.Mutex
	file *os.File
}

// Open creates the file if it is missing.
func Open(path string) (*FileSink, error) {
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return nil, fmt.Errorf("open sink: %w", err)
	}
	return &FileSink{file: file}, nil
}

func (s *FileSink) Write(line string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, err := fmt.Fprintln(s.file, line)
	return err
}
