import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'vite'

export default defineConfig({
  // Relative addresses let a proxy put the app under any path.
  base: './',
  plugins: [vue()],
  resolve: { alias: { '@': '/src' } },
  build: { target: ['chrome109', 'firefox115', 'safari16.4'], chunkSizeWarningLimit: 700 },
  server: { proxy: { '/api': 'http://127.0.0.1:8520' } },
})
