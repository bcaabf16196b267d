import { Command } from "commander";
import { createApp } from "./server/app";
import { config } from "./server/config";
import { DatabaseStore } from "./server/store";

const program = new Command("bookmarks");

program
  .command("serve")
  .description("Start the web server")
  .option("-p, --port <port>", "Port to listen on")
  .action((options) => {
    createApp(new DatabaseStore()).listen(options.port ?? config.port);
  });

program
  .command("add <url>")
  .description("Save one link")
  .action(async (url: string) => {
    await new DatabaseStore().add({ url, title: url });
  });

program.parse();
