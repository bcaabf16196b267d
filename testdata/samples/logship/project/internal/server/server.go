// Package server accepts log lines over HTTP.
package server

import (
	"bufio"
	"net/http"

	"example.com/logship/internal/sink"
)

// Server hands each line that it receives to a sink.
type Server struct {
	out sink.Sink
}

func New(out sink.Sink) *Server {
	return &Server{out: out}
}

func (s *Server) Routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /lines", s.receive)
	return mux
}

func (s *Server) receive(w http.ResponseWriter, r *http.Request) {
	for lines := bufio.NewScanner(r.Body); lines.Scan(); {
		if err := s.out.Write(lines.Text()); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
	}
}
