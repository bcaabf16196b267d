package main

import (
	"log"
	"net/http"
	"os"

	"example.com/logship/internal/server"
	"example.com/logship/internal/sink"
	"github.com/spf13/cobra"
)

func main() {
	root := &cobra.Command{Use: "logship", Short: "Collect log lines"}
	root.AddCommand(serveCommand())
	if err := root.Execute(); err != nil {
		log.Fatal(err)
	}
}

func serveCommand() *cobra.Command {
	var address string
	command := &cobra.Command{
		Use:   "serve",
		Short: "Accept lines over HTTP",
		RunE: func(*cobra.Command, []string) error {
			out, err := sink.Open(os.Getenv("LOGSHIP_FILE"))
			if err != nil {
				return err
			}
			return http.ListenAndServe(address, server.New(out).Routes())
		},
	}
	command.Flags().StringVar(&address, "listen", ":5140", "Address to listen on")
	return command
}
