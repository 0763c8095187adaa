export const HttpService: HttpService = game.GetService("HttpService");
export const RunService: RunService = game.GetService("RunService");

export function newId(): string {
  return HttpService.GenerateGUID(false).lower().gsub("-", "")[0];
}
