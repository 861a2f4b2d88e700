// `.ci/web` runs these tests in a project that has installed the package, with GRIDWRIGHT_CHECKOUT and CHROMIUM set.

export default {
  timeout: 120_000,
  expect: { timeout: 30_000 },
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  use: { launchOptions: { executablePath: process.env.CHROMIUM, args: ["--disable-quic"] } },
};
