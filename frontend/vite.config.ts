import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  build: {
    outDir: "../backend/conceptree_app/pages",
    emptyOutDir: true,
    // Small font subsets would become data: addresses, which the pages' security policy refuses.
    assetsInlineLimit: 0,
    license: { fileName: "licenses.txt" },
    chunkSizeWarningLimit: 600,
  },
  // The server refuses an Origin that is not its Host, so the proxy passes both on unchanged.
  server: { proxy: { "/api": { target: "http://127.0.0.1:8000", changeOrigin: false } } },
});
