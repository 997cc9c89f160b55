/** 1234567 as "1,234,567", without loading locale data, which is slow to start. */
export const grouped = (count: number | bigint | string) => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export function counted(count: number | bigint, singular: string, plural = `${singular}s`): string {
  return `${grouped(count)} ${Number(count) === 1 ? singular : plural}`;
}

export function duration(seconds: number): string {
  if (seconds < 10) return `${seconds.toFixed(2)} s`;
  if (seconds < 120) return `${seconds.toFixed(0)} s`;
  if (seconds < 7200) return `${(seconds / 60).toFixed(0)} min`;
  if (seconds < 172_800) return `${(seconds / 3600).toFixed(1)} h`;
  return `${grouped(Math.round(seconds / 86_400))} days`;
}
