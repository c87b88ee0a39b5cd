import type { NavigationFilter, Navigator, AgentCall } from './options.js';
import type { Value, Vector } from './values.js';

/** Puts one of the protocol's questions to the game's navigator. */
export function navigate(navigator: Navigator, { name, agent, args }: AgentCall): Value {
  const from = args.from as Vector;
  const point = args.point as Vector;
  const filter = args.filter ? filterOf(args.filter as [string, string[], number[]]) : undefined;
  switch (name) {
    case 'project':
      return navigator.project({ agent, point, up: args.up as number, down: args.down as number, filter });
    case 'path_costs':
      return navigator.pathCosts({
        agent, from, to: args.to as Vector[], existsOnly: args.exists_only as boolean, filter,
      });
    case 'line_of_sight':
      return navigator.lineOfSight({ agent, from, to: args.to as Vector });
    default:
      throw new Error(`the navigator has no ${name}`);
  }
}

function filterOf([name, areas, costs]: [string, string[], number[]]): NavigationFilter {
  return { name, costs: new Map(areas.map((area, i) => [area, costs[i]!])) };
}
