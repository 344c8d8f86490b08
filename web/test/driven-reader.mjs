// The main steps of reader.mjs, in the engines that only WebDriver drives: Firefox and WebKit. The page comes from disk.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Builder, By, until } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { PAGE, pathOf } from "./reader.mjs";

const PATIENCE = 120_000;
// Selenium would otherwise look for drivers to download.
process.env.SE_OFFLINE = "true";

/** Each gives a driver, and a function that ends all that was started. */
export const DRIVEN = {
  Firefox: { programs: ["firefox-esr", "geckodriver"], start: startFirefox },
  WebKit: { programs: ["WebKitWebDriver", "Xvfb"], start: startWebKit },
};

async function startFirefox() {
  const options = new firefox.Options().setBinary(pathOf("firefox-esr")).addArguments("-headless");
  const builder = new Builder().forBrowser("firefox").setFirefoxOptions(options);
  const driver = await builder.setFirefoxService(new firefox.ServiceBuilder(pathOf("geckodriver"))).build();
  return { driver, stop: () => driver.quit() };
}

async function startWebKit() {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [display] = await once(screen.stdout, "data");
  const service = new DriverService(pathOf("WebKitWebDriver"), await serviceOptions(String(display).trim()));
  function end() {
    service.kill();
    screen.kill();
  }
  try {
    const builder = new Builder().usingServer(await service.start(PATIENCE));
    const driver = await builder.withCapabilities({ browserName: "MiniBrowser" }).build();
    return { driver, stop: () => driver.quit().finally(end) };
  } catch (error) {
    end();
    throw error;
  }
}

async function serviceOptions(display) {
  const port = await findFreePort();
  // The sandbox does not start for root in a container, and this browser opens nothing but our own page.
  const env = { ...process.env, DISPLAY: `:${display}`, WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1" };
  return { port, loopback: true, args: [`--port=${port}`], env };
}

export async function openDriven(driver, folder) {
  await driver.get(pathToFileURL(PAGE).href);
  await driver.executeScript(keepSavedFiles);
  const find = (locator) => driver.wait(until.elementLocated(locator), PATIENCE, `no ${locator}`, 50);
  const textOf = async (selector) => (await find(By.css(selector))).getAttribute("textContent");
  const buttonCalled = (name) => By.xpath(`//button[normalize-space()="${name}" or @aria-label="${name}"]`);
  const field = (label, tag) => find(By.xpath(`//label[starts-with(normalize-space(), "${label}")]//${tag}`));
  const part = (name) => `section[aria-label="${name}"]`;
  const unfold = () => driver.executeScript("document.querySelector('details.more').open = true");
  const press = async (name) => (await find(buttonCalled(name))).click();
  return {
    unfold,
    press,
    textOf,
    has: async (name) => (await driver.findElements(buttonCalled(name))).length > 0,
    back: () => driver.executeScript("history.back()"),
    gone: (selector) => driver.wait(async () => (await driver.findElements(By.css(selector))).length === 0, PATIENCE),
    problem: () => textOf("[role=alert]"),

    /** Into a field that is empty. */
    async type(label, text) {
      await (await field(label, "input")).sendKeys(text);
    },

    async choose(label, text) {
      await (await field(label, `option[.="${text}"]`)).click();
    },

    async give(box, ...names) {
      const picker = await find(By.css(`${part(box)} input[type=file]:not([webkitdirectory])`));
      await picker.sendKeys(names.map((name) => resolve(folder, name)).join("\n"));
      await find(buttonCalled(`Remove ${basename(names[0])}`));
    },

    async verdict(name = "Verdict") {
      const classes = await (await find(By.css(part(name)))).getAttribute("class");
      const [headline, text] = [await textOf(`${part(name)} h2`), await textOf(part(name))];
      return { verdict: classes.replace("banner ", ""), headline: headline.trim(), text };
    },

    async rows() {
      await find(By.css('table.transactions[aria-busy="false"]'));
      return driver.executeScript(() =>
        [...globalThis.document.querySelectorAll("table.transactions tbody tr")].map((row) =>
          [...row.cells].map((cell) => cell.textContent),
        ),
      );
    },

    async saved(label) {
      await press(label);
      return Buffer.from(
        await driver.wait(() => driver.executeScript("return window.savedFiles.shift()"), PATIENCE),
        "base64",
      );
    },
  };
}

/** Runs in the page. WebDriver cannot answer a browser's question of where to save, so the file is taken before that. */
function keepSavedFiles() {
  // In Firefox, a script of the driver has a global object of its own.
  const { window } = globalThis;
  const { URL, FileReader, HTMLAnchorElement } = window;
  const [blobs, createUrl] = [new Map(), URL.createObjectURL];
  window.savedFiles = [];
  URL.createObjectURL = (blob) => {
    const url = createUrl(blob);
    blobs.set(url, blob);
    return url;
  };
  HTMLAnchorElement.prototype.click = function () {
    const reader = new FileReader();
    reader.onload = () => window.savedFiles.push(reader.result.split(",")[1]);
    reader.readAsDataURL(blobs.get(this.href));
  };
}
