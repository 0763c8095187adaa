declare module "strongly-connected-components" {
  export default function stronglyConnectedComponents(adjacency: number[][]): { components: number[][] };
}
