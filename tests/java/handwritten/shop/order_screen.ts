// The calls of an order screen. Each line marked as an error must be one.
import createClient from "openapi-fetch";
import type { operations, paths } from "./api";

const api = createClient<paths>();

export async function screen(id: number): Promise<string[]> {
  const shown: string[] = [];
  const query: operations["listOrders"]["parameters"]["query"] = { status: ["PAID", "PLACED"], q: "ann" };
  const { data: page } = await api.GET("/api/orders", { params: { query } });
  page?.content.forEach((order) => shown.push(order.orderNumber, order.customer?.label ?? ""));

  const { data: order } = await api.GET("/api/orders/{id}", { params: { path: { id } } });
  order?.lines?.forEach((line) => shown.push(line.quantity.toFixed(), line.product?.label ?? ""));

  const line = { lineNo: 1, productId: 2, quantity: 3, unitPrice: 4.5 };
  await api.POST("/api/orders", { body: { orderNumber: "N1", customerId: 1, lines: [line] } });
  // @ts-expect-error: an order needs its customer.
  await api.POST("/api/orders", { body: { orderNumber: "N1" } });

  await api.PATCH("/api/orders/{id}", { params: { path: { id } }, body: { status: "PAID" } });
  // @ts-expect-error: there is no such status.
  await api.PATCH("/api/orders/{id}", { params: { path: { id } }, body: { status: "LOST" } });
  const tagged = { tagIds: [1], attributes: { size: { g: 100 } } };
  await api.PATCH("/api/products/{id}", { params: { path: { id } }, body: tagged });

  const { data: roots } = await api.GET("/api/categories/tree");
  roots?.forEach((root) => root.children?.forEach((child) => shown.push(child.name)));
  return shown;
}
