import type { RouteRecordRaw } from 'vue-router'
import NotFound from './NotFound.vue'

export const routes: RouteRecordRaw[] = [
  { path: '/:unknown(.*)*', component: NotFound, meta: { title: ['Not found', '页面不存在'] } },
]
