import { Argument, type Command } from "commander";
import { examplesHelp } from "../help.js";
import { printResult } from "../output.js";
import { buildProgram } from "../program.js";

/** Each script hands the finished words to `completion words`, and lets the shell filter the answer and offer files. */
const SCRIPTS: Record<string, string> = {
  bash: `_studlink() {
  COMPREPLY=($(compgen -W "$(studlink completion words -- "\${COMP_WORDS[@]:1:COMP_CWORD-1}")" -- "\${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _studlink studlink`,
  zsh: `_studlink() {
  compadd -- \${(f)"$(studlink completion words -- "\${(@)words[2,CURRENT-1]}")"} || _files
}
compdef _studlink studlink`,
  fish: "complete -c studlink -a '(studlink completion words -- (commandline -opc)[2..])'",
  powershell: `Register-ArgumentCompleter -Native -CommandName studlink -ScriptBlock {
  param($word, $ast, $cursor)
  $before = @($ast.CommandElements | Select-Object -Skip 1 | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { "$_" })
  studlink completion words '--' @before | Where-Object { $_ -like "$word*" }
}`,
};

export function define(command: Command): void {
  command
    .description("Print a completion script for a shell.")
    .addArgument(new Argument("<shell>").choices(Object.keys(SCRIPTS)))
    .addHelpText("after", examplesHelp(["completion bash >> ~/.bashrc", "completion powershell >> $PROFILE"]))
    .action((shell: string) => printResult(SCRIPTS[shell]));
  command
    .command("words", { hidden: true })
    .argument("[typed...]")
    .action(async (typed: string[]) => printResult(nextWords(await buildProgram(typed), typed).join("\n")));
}

function nextWords(program: Command, typed: string[]): string[] {
  const command = typed.reduce(
    (parent, word) => parent.commands.find((child) => child.name() === word) ?? parent,
    program,
  );
  const options = [...new Set([...command.options, ...program.options])].filter(({ hidden }) => !hidden);
  const awaitsValue = options.some(
    ({ long, short, required }) => required && [long, short].includes(typed.at(-1) ?? ""),
  );
  if (awaitsValue) return [];
  const subcommands = command.createHelp().visibleCommands(command);
  return [...subcommands.map((child) => child.name()), ...options.flatMap(({ long }) => long ?? [])];
}
