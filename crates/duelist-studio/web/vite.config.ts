import { defineConfig } from "vite";

// The server embeds these files by name, so there are no hashes and no further chunks.
export default defineConfig({
  build: {
    outDir: "../page",
    emptyOutDir: true,
    cssCodeSplit: false,
    modulePreload: false,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    license: { fileName: "licenses.md" },
    rollupOptions: {
      output: {
        entryFileNames: "studio.js",
        assetFileNames: "studio[extname]",
        inlineDynamicImports: true,
      },
    },
  },
});
